package render

import (
	"cmp"
	"io"
	"net"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/redact"
	"doctor/internal/text"
	"doctor/inventory"
)

// Inventory shows how an installer's file was understood.
func Inventory(w io.Writer, cluster *inventory.Cluster, style Style) error {
	cluster = redact.All(cluster)
	p := newPage(style)
	p.paragraph(0, piece{bold, p.say(inventorySummary(cluster))})
	p.line()
	p.records(2, p.hostTable(cluster))
	p.line()
	p.pairs(2, p.intentTable(cluster))
	return p.writeTo(w)
}

// Inventory adds how an installer's file was understood.
func (d *Document) Inventory(cluster *inventory.Cluster) {
	cluster = redact.All(cluster)
	d.add(element{Shape: headline, Text: d.line(inventorySummary(cluster))}, tableOf(d.words.hostTable(cluster)))
	for _, row := range d.words.intentTable(cluster) {
		d.add(element{Shape: prose, Label: d.words.say(text.Of("%s: ", "%s：", row[0].text)), Text: row[1].text})
	}
}

func inventorySummary(cluster *inventory.Cluster) text.Text {
	return text.Of("%[1]s: %[2]s, read from %[3]s (%[4]s)", "%[1]s：%[2]s，读取自 %[3]s（%[4]s）",
		Escape(cluster.Name), hostCount(len(cluster.Hosts)), Escape(cluster.Source), cluster.Installer)
}

func (p *page) hostTable(cluster *inventory.Cluster) [][]piece {
	rows := [][]piece{each([]text.Text{
		text.Of("HOST", "主机"), text.Of("LOGIN", "登录方式"), text.Of("INTERNAL", "内部地址"), text.Of("ROLES", "角色"),
	}, func(title text.Text) piece { return piece{faint, p.say(title)} })}
	for _, host := range cluster.Hosts {
		rows = append(rows, []piece{
			{cyan, host.Name}, {plain, p.say(login(host))}, {plain, host.InternalAddress},
			{plain, cmp.Or(strings.Join(roles(host), ","), "-")},
		})
	}
	return rows
}

func (p *page) intentTable(cluster *inventory.Cluster) [][]piece {
	var intents [][]piece
	add := func(label text.Text, facts ...string) {
		if facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }); len(facts) > 0 {
			intents = append(intents, []piece{{faint, p.say(label)}, {plain, p.say(text.List(facts))}})
		}
	}
	etcd := cluster.Etcd
	add(text.Raw("etcd"), append([]string{etcd.Version, string(etcd.Deployment), etcd.DataDir}, etcd.Endpoints...)...)
	add(text.Raw("Kubernetes"), cluster.Kubernetes.Version, cluster.Kubernetes.Runtime)
	add(text.Of("API endpoint", "API 入口"), cluster.Endpoint.Domain, cluster.Endpoint.Address, cluster.Endpoint.Balancer)
	return intents
}

func login(host inventory.Host) text.Text {
	if host.Login.Locality == inventory.Local {
		return text.Of("this machine", "本机")
	}
	target := net.JoinHostPort(host.Address, strconv.Itoa(host.Port))
	if host.User != "" {
		target = host.User + "@" + target
	}
	if jump := host.Login.Jump; jump != nil {
		return text.Of("%s via %s", "%s，经由 %s", target, jump.Address)
	}
	return text.Raw(target)
}

func roles(host inventory.Host) []string {
	sorted := each(host.Roles, func(role inventory.Role) string { return string(role) })
	slices.Sort(sorted)
	return sorted
}

type inventoryJSON struct {
	Hosts []inventoryHostJSON `json:"hosts"`
}

type inventoryHostJSON struct {
	Name            string   `json:"name"`
	Address         string   `json:"address"`
	Port            int      `json:"port"`
	User            *string  `json:"user"` // null: left to the SSH client
	InternalAddress string   `json:"internalAddress"`
	Roles           []string `json:"roles"`
}

// InventoryJSON writes a cluster's hosts for a program.
func InventoryJSON(w io.Writer, cluster *inventory.Cluster) error {
	return writeJSON(w, inventoryJSON{each(redact.All(cluster.Hosts), func(host inventory.Host) inventoryHostJSON {
		entry := inventoryHostJSON{
			Name: host.Name, Address: host.Address, Port: host.Port,
			InternalAddress: host.InternalAddress, Roles: roles(host),
		}
		if host.User != "" {
			entry.User = &host.User
		}
		return entry
	})})
}
