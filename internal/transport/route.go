package transport

import (
	"cmp"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"doctor/internal/text"
	"doctor/inventory"
	"doctor/probes/snapshot"
)

const (
	sshPort  = 22
	maxJumps = 8
)

// target is one SSH server, with all that the user, the inventory and
// ssh_config say about getting into it.
type target struct {
	name                   string // for messages
	alias                  string // as it was asked for, before ssh_config's HostName
	host, port, user       string
	password, sudoPassword inventory.Secret
	usesSu                 bool
	namedKeys              []keySource // tried before the password
	otherKeys              []keySource // tried after it
	settings               settings

	jump         *target
	proxyCommand inventory.Secret
}

func (t *target) address() string { return net.JoinHostPort(t.host, t.port) }

// route works out how to reach a host. A proxy that cannot be used is a
// failure: the address may mean another machine from here.
func (d *Dialer) route(host inventory.Host) (*target, *Failure) {
	host.User = cmp.Or(d.opts.User, host.User)
	login := &host.Login
	login.SudoPassword = d.sudoPassword(*login)
	login.Password = cmp.Or(d.opts.Password, login.Password)
	if d.opts.KeyPath != "" {
		login.Key, login.KeyPath, login.KeyIsDefault = "", d.opts.KeyPath, false
	}
	return d.routeHost(host, 0)
}

func (d *Dialer) sudoPassword(login inventory.Login) inventory.Secret {
	if login.SudoPassword != "" && login.SudoPassword == login.Password && !login.UsesSu {
		// The file has one password for both, so replacing it replaces both.
		return cmp.Or(d.opts.SudoPassword, d.opts.Password, login.SudoPassword)
	}
	return cmp.Or(d.opts.SudoPassword, login.SudoPassword)
}

func (d *Dialer) routeHost(host inventory.Host, depth int) (*target, *Failure) {
	words, _, ok := splitWords(string(host.Login.SSHArgs))
	if !ok {
		return nil, &Failure{Kind: snapshot.Unreachable, Detail: text.Of(
			"The SSH arguments in the inventory have a quote that is not closed.", "清单中的 SSH 参数有未闭合的引号。")}
	}
	return d.resolve(host, parseSSHArgs(words), depth)
}

func (d *Dialer) resolve(host inventory.Host, args sshCommand, depth int) (*target, *Failure) {
	if len(args.ignored) > 0 {
		d.warn(text.Of("These SSH options are ignored: %s.", "已忽略以下 SSH 选项：%s。", text.List(args.ignored)))
	}
	alias := strings.Trim(cmp.Or(host.Address, host.Name), "[]")
	var found settings
	if host.User != "" {
		found = append(found, literal("user", host.User))
	}
	if host.Port != 0 && (host.Login.PortSet || host.Port != sshPort) {
		found = append(found, literal("port", strconv.Itoa(host.Port)))
	}
	found = append(found, args.settings...)
	ownConfig := filepath.Join(d.opts.Home, ".ssh", "config")
	file := cmp.Or(d.expandHome(args.configFile), ownConfig)
	if _, err := os.Stat(file); err != nil && args.configFile != "" && file != "none" {
		// ssh stops here too. The file may name the jump host.
		return nil, &Failure{Kind: snapshot.Unreachable, Detail: text.Of(
			"The inventory's SSH arguments name a file with -F that cannot be opened: %s. Run doctor in the directory where the installer ran.",
			"清单的 SSH 参数用 -F 指定的文件无法打开：%s。请在运行安装器的目录中运行 doctor。", excerpt(err.Error()))}
	}
	configs := []*sshConfig{d.config(file)}
	if args.configFile == "" && d.opts.SystemConfig != "" {
		configs = append(configs, d.config(d.opts.SystemConfig))
	}
	found = d.applyConfig(configs, alias, file == ownConfig, found)

	t := &target{
		name:         cmp.Or(host.Name, alias),
		alias:        alias,
		host:         hostName(alias, found),
		port:         cmp.Or(found.value("port"), strconv.Itoa(sshPort)),
		user:         cmp.Or(found.value("user"), localAccount().Username),
		password:     host.Login.Password,
		sudoPassword: host.Login.SudoPassword,
		usesSu:       host.Login.UsesSu,
		settings:     found,
	}
	d.listKeys(t, host.Login, args)
	if failure := d.findProxy(t, host.Login.Jump, args.configFile, depth); failure != nil {
		return nil, failure
	}
	// Installers open a jump host with the nodes' key unless it has its own.
	for hop := t.jump; hop != nil; hop = hop.jump {
		if len(hop.namedKeys) == 0 {
			hop.otherKeys = slices.Concat(hop.otherKeys, t.namedKeys)
		}
	}
	return t, nil
}

func (d *Dialer) listKeys(t *target, login inventory.Login, args sshCommand) {
	if login.Key != "" {
		t.namedKeys = append(t.namedKeys, keySource{text: login.Key, passphrase: login.KeyPassphrase})
	}
	if login.KeyPath != "" {
		key := keySource{path: d.expandHome(login.KeyPath), passphrase: login.KeyPassphrase}
		if login.KeyIsDefault {
			t.otherKeys = append(t.otherKeys, key)
		} else {
			t.namedKeys = append(t.namedKeys, key)
		}
	}
	fromArgs := len(args.settings.all("identityfile"))
	for i, file := range t.settings.all("identityfile") {
		if key := (keySource{path: d.expandPath(t, file)}); i < fromArgs {
			t.namedKeys = append(t.namedKeys, key)
		} else {
			t.otherKeys = append(t.otherKeys, key)
		}
	}
}

func (d *Dialer) findProxy(t *target, bastion *inventory.Host, configFile string, depth int) (failure *Failure) {
	proxy := t.settings.first("proxyjump", "proxycommand")
	command, password, isJump := asJump(proxy.raw)
	switch {
	case depth > maxJumps:
		return &Failure{Kind: snapshot.JumpFailed, Via: t.name, Detail: text.Of(
			"The jump hosts form a loop, or a chain of more than %d.", "跳板机配置形成了循环，或超过了 %d 级。", maxJumps)}
	case bastion != nil && (proxy.name == "" || proxy.own):
		t.jump, failure = d.routeHost(*bastion, depth+1)
	case proxy.name == "" || strings.EqualFold(proxy.value(), "none"):
	case proxy.name == "proxyjump":
		hops := strings.Split(proxy.value(), ",")
		last := sshCommand{operands: hops[len(hops)-1:], configFile: configFile}
		if len(hops) > 1 {
			last.settings = settings{literal("proxyjump", strings.Join(hops[:len(hops)-1], ","))}
		}
		t.jump, failure = d.routeHop(t, last, "", bastion, depth)
	case isJump:
		t.jump, failure = d.routeHop(t, command, password, bastion, depth)
	default:
		failure = d.useProxyCommand(t, proxy)
	}
	return failure
}

// routeHop resolves the jump host that an ssh command names, as [user@]host[:port].
func (d *Dialer) routeHop(t *target, command sshCommand, password inventory.Secret, bastion *inventory.Host, depth int) (*target, *Failure) {
	hop := inventory.Host{Address: d.expandTokens(t, strings.TrimPrefix(command.operands[0], "ssh://"))}
	if at := strings.LastIndex(hop.Address, "@"); at >= 0 {
		hop.User, hop.Address = hop.Address[:at], hop.Address[at+1:]
	}
	if address, port, err := net.SplitHostPort(hop.Address); err == nil {
		hop.Address = address
		command.settings = append(settings{literal("port", port)}, command.settings...)
	}
	if hop.Address == t.alias && depth > 0 && t.settings.first("proxyjump", "proxycommand").own {
		return nil, nil // "Host *" covers the jump host too
	}
	if bastion != nil && (hop.Address == bastion.Address || hop.Address == bastion.Name) {
		hop.Name, hop.Address, hop.Login = bastion.Name, bastion.Address, bastion.Login
		hop.Login.Jump = nil
		if bastion.User != "" {
			command.settings = append(command.settings, literal("user", bastion.User))
		}
		if bastion.Login.PortSet {
			command.settings = append(command.settings, literal("port", strconv.Itoa(bastion.Port)))
		}
	}
	hop.Login.Password = cmp.Or(password, hop.Login.Password)
	return d.resolve(hop, command, depth+1)
}

// safeToken matches names that a shell passes on unchanged, and that are not options.
var safeToken = regexp.MustCompile(`^[A-Za-z0-9_:][A-Za-z0-9_.:@-]*$`)

func (d *Dialer) useProxyCommand(t *target, proxy setting) *Failure {
	failure := &Failure{Kind: snapshot.JumpFailed, Via: "ProxyCommand"}
	if !proxy.own && !d.opts.AllowProxyCommand {
		failure.Detail = text.Of(
			"The inventory's ProxyCommand (%s) would run on this machine. If you trust it, add --allow-proxy-command.",
			"清单中的 ProxyCommand（%s）会在本机执行。如果信任它，请加上 --allow-proxy-command。", outline(proxy.raw))
		return failure
	}
	for _, token := range []string{t.alias, t.host, t.port, t.user} {
		if !safeToken.MatchString(token) {
			failure.Detail = text.Of("%q is not passed to a ProxyCommand, as a shell could read it as code.",
				"%q 可能被 shell 当作代码执行，因此不会传给 ProxyCommand。", token)
			return failure
		}
	}
	t.proxyCommand = inventory.Secret(d.expandTokens(t, proxy.raw))
	return nil
}

func (d *Dialer) expandTokens(t *target, value string, more ...string) string {
	if !strings.Contains(value, "%") {
		return value
	}
	return strings.NewReplacer(append(more, "%%", "%", "%h", t.host, "%n", t.alias, "%p", t.port, "%r", t.user,
		"%d", d.opts.Home, "%u", localAccount().Username)...).Replace(value)
}

var variable = regexp.MustCompile(`\$\{\w+\}|^\$HOME\b`)

func (d *Dialer) expandPath(t *target, path string) string {
	path = variable.ReplaceAllStringFunc(path, func(reference string) string {
		if name := strings.Trim(reference, "${}"); name != "HOME" {
			return os.Getenv(name)
		}
		return d.opts.Home
	})
	machine, _ := os.Hostname() // without one, the path names no file
	short, _, _ := strings.Cut(machine, ".")
	return d.expandHome(d.expandTokens(t, path, "%l", machine, "%L", short, "%i", strconv.Itoa(os.Getuid()),
		"%k", cmp.Or(t.settings.value("hostkeyalias"), t.alias)))
}
