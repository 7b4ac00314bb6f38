package controller

import (
	"context"
	"fmt"
	"net"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/c5c3/c5c3/lib-common/agents"
	commonv1 "github.com/c5c3/c5c3/lib-common/api/v1alpha1"
	"github.com/c5c3/c5c3/lib-common/engine"
	"github.com/c5c3/c5c3/lib-common/osloconf"
	"github.com/c5c3/c5c3/lib-common/workload"
)

const (
	tftpRoot, httpRoot = stateDir + "/tftpboot", stateDir + "/httpboot"
	httpPort           = 8089
	biosLoader         = "undionly.kpxe"
	uefiLoader         = "snponly.efi"
)

func (m *metal) bootServer() string {
	return net.JoinHostPort(string(m.spec.Provisioning.Address), strconv.Itoa(httpPort))
}

func (m *metal) configureNetwork(conf osloconf.File) {
	network := m.spec.Provisioning
	if network == nil {
		return
	}
	conf.Set(osloconf.Default, osloconf.Options{"my_ip": network.Address})
	conf.Set("deploy", osloconf.Options{"http_url": "http://" + m.bootServer()})
	conf.Set("pxe", osloconf.Options{"loader_file_paths": osloconf.List{biosLoader + ":/usr/lib/ipxe/" + biosLoader, uefiLoader + ":/usr/lib/ipxe/" + uefiLoader}})
	if name := network.NeutronNetwork; name != "" {
		conf.Set(osloconf.Default, osloconf.Options{"default_network_interface": "flat"})
		conf.Set("dhcp", osloconf.Options{"dhcp_provider": "neutron"})
		for _, use := range []string{"provisioning", "cleaning", "inspection", "servicing"} {
			conf.Set("neutron", osloconf.Options{use + "_network": name})
		}
	}
}

// dnsmasq has firmware load iPXE by TFTP, and iPXE then Ironic's script by HTTP.
func (m *metal) dnsmasq() []string {
	network := m.spec.Provisioning
	command := []string{
		"dnsmasq", "--keep-in-foreground", "--conf-file=/dev/null", "--log-facility=-", "--pid-file=", "--port=0",
		"--interface=" + network.Interface, "--except-interface=lo", "--bind-interfaces", "--enable-tftp", "--tftp-root=" + tftpRoot,
	}
	dhcp := network.DHCP
	if dhcp == nil {
		return command
	}
	// An option without a value is not sent. By default it would name this node.
	option := func(name string, value commonv1.IPv4) string {
		return strings.TrimSuffix("--dhcp-option=option:"+name+","+string(value), ",")
	}
	return append(command, fmt.Sprintf("--dhcp-range=%s,%s,1h", dhcp.Start, dhcp.End), "--dhcp-leasefile="+stateDir+"/leases",
		option("router", dhcp.Gateway), option("dns-server", dhcp.Nameserver),
		"--dhcp-match=set:ipxe,175", "--dhcp-match=set:uefi,option:client-arch,7", "--dhcp-match=set:uefi,option:client-arch,9",
		"--dhcp-boot=tag:ipxe,http://"+m.bootServer()+"/boot.ipxe", "--dhcp-boot=tag:!ipxe,tag:uefi,"+uefiLoader, "--dhcp-boot=tag:!ipxe,tag:!uefi,"+biosLoader)
}

func (m *metal) runOnNetwork(ctx context.Context, p *engine.Pass, driver corev1.Container) error {
	files, err := m.Render()
	if err != nil {
		return err
	}
	network := m.spec.Provisioning
	// The conductor writes this script once it has started.
	serving := workload.HTTPCheck(httpPort, "/boot.ipxe")
	serving.HTTPGet.Host = string(network.Address)

	pod := m.Component(conductor)
	pod.Pods, pod.Mounts = m.spec.Conductor, append(m.StockMounts(), workload.HostMount("state", stateDir))
	pod.InitContainers = []corev1.Container{{Name: "directories", Command: []string{"mkdir", "-p", tftpRoot, httpRoot}}}
	pod.Containers = []corev1.Container{driver, {Name: "dnsmasq", Command: m.dnsmasq()}, workload.Checked("http", serving,
		"uwsgi", "--http-socket", m.bootServer(), "--master", "--die-on-term", "--uid", "nobody", "--gid", "nogroup", "--offload-threads", "2",
		"--check-static", httpRoot, "--static-safe", stateDir+"/images", "--static-safe", stateDir+"/master_images")}
	return agents.Agent{Component: pod, Files: files, Node: string(network.Node), StopSeconds: new(int64(90))}.Run(ctx, p, agents.Local(p, m.Settings))
}
