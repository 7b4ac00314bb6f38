package controller

import (
	"cmp"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/url"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/probe"
	"github.com/c5c3/c5c3/lib-common/service"
	"github.com/c5c3/c5c3/lib-common/steps"
	"github.com/c5c3/c5c3/lib-common/workload"
	novav1 "github.com/c5c3/c5c3/operators/nova/api/v1alpha1"
)

const (
	cellFile, allCellsFile = "cell.conf", "all_cells.py"
	mappedHosts            = "SELECT h.host FROM host_mappings h JOIN cell_mappings c ON c.id = h.cell_id WHERE c.name = ?"
	mappedServers          = "SELECT i.instance_uuid FROM instance_mappings i JOIN cell_mappings c ON c.id = i.cell_id WHERE c.name = ? AND NOT i.queued_for_delete LIMIT 1"
)

//go:embed files/all_cells.py
var allCellsScript string

// cell is a cell during one pass. The first has the service's own database, virtual host and conductor.
type cell struct {
	novav1.Cell
	first bool

	// transport is empty for the first.
	transport string
	// hosts is nil until the cell's database has been read.
	hosts  map[string]host
	mapped []string
}

func cellsOf(spec novav1.NovaSpec) (cells []*cell, err error) {
	if len(spec.Cells) == 0 {
		spec.Cells = []novav1.Cell{{Name: "cell1"}}
	}
	databases := []commonv1.DatabaseName{spec.Database.APIDatabase, spec.Database.CellDatabase}
	for i, own := range spec.Cells {
		switch {
		case i == 0 && (own.Database != "" || own.Messaging != nil || own.Conductor != nil):
			return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.cells[%s] is the first cell, which has spec.database, spec.messaging and spec.conductor: list the cell that has them first", own.Name)
		case i == 0:
			own.Database = cmp.Or(spec.Database.Database.Database, "nova")
		case own.Messaging == nil:
			return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.cells[%s].messaging is needed, since only the first cell has spec.messaging", own.Name)
		default:
			own.Database = cmp.Or(own.Database, commonv1.DatabaseName("nova_"+strings.ReplaceAll(own.Name, "-", "_")))
		}
		if slices.Contains(databases, own.Database) {
			return nil, engine.Blocked(engine.ReasonInvalidSpec, "spec.cells[%s] needs a database of its own, and %s is in use", own.Name, own.Database)
		}
		databases, cells = append(databases, own.Database), append(cells, &cell{Cell: own, first: i == 0})
	}
	return cells, nil
}

// step names one of the cell's steps. Those of the first have plain names.
func (k *cell) step(name string) string {
	if k.first {
		return name
	}
	return name + "-" + k.Name
}

// identity stays the same when cells are renamed.
func (k *cell) identity() string {
	if k.first {
		return "the first cell"
	}
	return "the cell with the database " + string(k.Database)
}

// job is short, since a Job's name may have only 63 characters.
func (k *cell) job() string { return "map-" + engine.Digest(k.Name)[:7] }

func (c *cloud) furtherDatabases() (names []commonv1.DatabaseName) {
	for _, k := range c.cells[1:] {
		names = append(names, k.Database)
	}
	return names
}

// mappedCells changes when the components that read the cells at their start have to start again.
func (c *cloud) mappedCells() []string {
	var cells []string
	for _, k := range c.cells {
		if done := c.nova.Status.Completed[k.job()]; k.first || done != "" {
			cells = append(cells, k.Name+done)
		}
	}
	return cells
}

// droppedCells have left the spec, and may still be mapped.
func (c *cloud) droppedCells() (names []string) {
	// The first one that the status has is the first in the spec, under whatever name.
	for _, known := range c.nova.Status.Cells[min(1, len(c.nova.Status.Cells)):] {
		if !slices.ContainsFunc(c.cells, func(k *cell) bool { return k.Name == known.Name }) {
			names = append(names, known.Name)
		}
	}
	return names
}

// guardCells keeps the configuration as it is while a cell that has left the spec holds anything.
func (c *cloud) guardCells(ctx context.Context, p *engine.Pass) error {
	for _, name := range c.droppedCells() {
		for _, query := range []string{mappedHosts, mappedServers} {
			left, err := c.query(ctx, p, c.nova.Spec.Database.APIDatabase, query, name)
			if err != nil {
				return err
			} else if len(left) > 0 {
				p.RecheckAfter(probe.WhileHealthy)
				return engine.Blocked(steps.ReasonDataAtRisk, "the cell %s cannot leave spec.cells while it has %s: put it back, and first remove its servers and its pool", name, left[0])
			}
		}
	}
	return nil
}

// ownConductor is all that a further cell has of its own. Nothing else waits for it.
func (c *cloud) ownConductor(k *cell) service.Component {
	component := c.worker(k.step(conductor), conductor, commonv1.ConditionCellsReady, *cmp.Or(k.Conductor, &commonv1.Server{}))
	component.Container.Command = append(component.Container.Command, "--config-file", service.Path(cellFile))
	component.Optional = true
	component.Complete = func(ctx context.Context, p *engine.Pass, pod *workload.Component) error {
		return c.mountCell(ctx, p, k, pod)
	}
	component.Prepare = []engine.Step{{
		Name: k.step("map"), Condition: commonv1.ConditionCellsReady, Optional: true, After: []string{service.MigrationStep},
		Run: func(ctx context.Context, p *engine.Pass) error {
			if err := c.mapCell(ctx, p, k); err != nil {
				return fmt.Errorf("cell %s: %w", k.Name, err)
			}
			return nil
		},
	}}
	return component
}

func (c *cloud) mapCell(ctx context.Context, p *engine.Pass, k *cell) (err error) {
	field := fmt.Sprintf("spec.cells[%s].messaging.secretRef", k.Name)
	k.transport, _, err = service.ReadTransport(ctx, p, field, commonv1.Messaging{SecretRef: k.Messaging.SecretRef, Hosts: c.Messaging.Hosts})
	if err != nil {
		return err
	}
	vhost := vhostOf(k.transport)
	if vhost == vhostOf(c.Inputs.TransportURL) || slices.ContainsFunc(c.cells, func(other *cell) bool { return other != k && vhostOf(other.transport) == vhost }) {
		return engine.Blocked(engine.ReasonInvalidSpec, "%s needs a virtual host of its own, and %s is in use", field, vhost)
	}

	input, before := engine.Digest(c.Image.Reference(), c.Inputs.DatabaseURL(k.Database), vhost), c.Status.Completed[k.job()]
	tables, err := c.query(ctx, p, k.Database, probe.ListTables)
	if err != nil {
		return err
	} else if len(tables) == 0 && before == input {
		return engine.Blocked(steps.ReasonDataLost, "database %s had a schema and is now empty: restore it", k.Database)
	}

	job := c.Workload(service.Component{Name: k.job(), Container: corev1.Container{
		Command: []string{"python3", service.Path("migrate.py"), "cell", service.Path(configFile), service.Path(cellFile), k.Name},
	}})
	job.Pods = c.nova.Spec.API.Pods
	if err := c.mountCell(ctx, p, k, &job); err != nil {
		return err
	}
	if err := steps.RunJob(ctx, p, job, input, steps.InLane(k.Name)); err != nil || before == input {
		return err
	}
	p.RecheckAfter(0)
	return engine.Waiting("RollingOut", "it is mapped, and the API and the scheduler restart to see it")
}

func vhostOf(transport string) string {
	vhost, _ := url.PathUnescape(transport[strings.LastIndex(transport, "/")+1:]) // We have escaped it.
	return vhost
}

// mountCell gives a pod its own copy of the service's files, which stays while the cell is broken and the others go on.
func (c *cloud) mountCell(ctx context.Context, p *engine.Pass, k *cell, pod *workload.Component) error {
	files, err := c.Render()
	if err != nil {
		return err
	}
	files[cellFile], err = osloconf.File{osloconf.Default: {"transport_url": k.transport}, "database": {"connection": c.Inputs.DatabaseURL(k.Database)}}.Render()
	if err != nil {
		return err
	}
	pod.Mounts = slices.DeleteFunc(pod.Mounts, func(mount workload.Mount) bool { return mount.MountPath == workload.FilesDir })
	return steps.MountFiles(ctx, p, pod, workload.FilesDir, files)
}

func (c *cloud) query(ctx context.Context, p *engine.Pass, database commonv1.DatabaseName, query string, args ...any) ([]string, error) {
	values, err := c.Settings.Probes.Query(ctx, c.Inputs.Database, string(database), query, args...)
	if err != nil {
		return nil, steps.DatabaseError(p, c.Inputs.Database, "database "+string(database), err)
	}
	return values, nil
}

// rowsOf runs a query whose one column is a JSON object.
func rowsOf[T any](ctx context.Context, p *engine.Pass, c *cloud, database commonv1.DatabaseName, query string, args ...any) ([]T, error) {
	values, err := c.query(ctx, p, database, query, args...)
	if err != nil {
		return nil, err
	}
	var rows []T
	return rows, json.Unmarshal([]byte("["+strings.Join(values, ",")+"]"), &rows)
}

// reportCells runs last. A dropped cell stays in the status until the migration has unmapped it.
func (c *cloud) reportCells(context.Context, *engine.Pass) error {
	var cells []novav1.CellStatus
	before := c.nova.Status.Cells
	for _, k := range c.cells {
		status := novav1.CellStatus{Name: k.Name, Status: "Pending", ComputeNodes: len(k.mapped)}
		if i := slices.IndexFunc(before, func(old novav1.CellStatus) bool { return old.Name == k.Name }); k.hosts == nil && i >= 0 {
			status.ComputeNodes = before[i].ComputeNodes
		}
		if k.hosts != nil && !slices.ContainsFunc(c.sites, func(s *site) bool { return s.cell == k && s.Active && !s.registered }) {
			status.Status = "Ready"
		}
		cells = append(cells, status)
	}
	for _, name := range c.droppedCells() {
		if c.cells[0].hosts == nil {
			cells = append(cells, novav1.CellStatus{Name: name, Status: "Pending"})
		} else {
			delete(c.Status.Completed, (&cell{Cell: novav1.Cell{Name: name}}).job())
		}
	}
	c.nova.Status.Cells = cells
	return nil
}
