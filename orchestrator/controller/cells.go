package controller

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/c5c3/c5c3/lib-common/catalog"
)

// cells lists those in Nova's overlay. It is nil if any has a name that Nova's schema will refuse, since names are made from them.
func (s service) cells() (cells []fields) {
	listed, _ := s.overlay.get("cells").([]any)
	for _, cell := range listed {
		const longest = 20
		if name := nameOf(cell); s.Name != catalog.Nova.Name || len(name) > longest || name == "cell0" || len(validation.IsDNS1123Label(name)) > 0 {
			return nil
		}
		cells = append(cells, cell.(map[string]any))
	}
	return cells
}

// furtherCells leaves out the first, which has the service's own database and virtual host.
func (s service) furtherCells() []fields {
	cells := s.cells()
	return cells[min(1, len(cells)):]
}

func (s service) cellsWithBrokers() (names []string) {
	for _, cell := range s.furtherCells() {
		if s.sharesBroker() && !cell.has("messaging") && !slices.Contains(names, cell.text("name")) {
			names = append(names, cell.text("name"))
		}
	}
	return names
}

// part names a cell of the service, or the service itself.
func (s service) part(cell string) string { return strings.TrimSuffix(s.Name+"-"+cell, "-") }

func (c *cloud) cellDatabase(s service, cell fields) string {
	return cmp.Or(cell.text("database"), c.prefix(c.Spec.Infrastructure.MariaDB.Cluster)+s.Name+"_"+strings.ReplaceAll(cell.text("name"), "-", "_"))
}

func (c *cloud) wireCells(spec fields, s service) {
	var cells []fields
	for i, cell := range s.cells() {
		wired := fields{"name": cell.text("name")}
		if i > 0 && s.sharesDatabase() {
			wired["database"] = c.cellDatabase(s, cell)
		}
		if name := cell.text("name"); slices.Contains(s.cellsWithBrokers(), name) {
			wired.set(c.child(s.part(name)+messagingSecret), "messaging", "secretRef", "name")
		}
		cells = append(cells, wired)
	}
	if len(cells) > 0 {
		spec["cells"] = cells
	}
}
