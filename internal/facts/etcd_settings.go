package facts

import (
	"fmt"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"doctor/internal/component"
)

// etcdSettings merges the ways in which etcd is configured: a flag beats a
// variable, and a configuration file replaces both.
func etcdSettings(h *Host, variables, flags component.Settings) component.Settings {
	settings := component.Settings{}
	for name, variable := range variables {
		if option, ok := strings.CutPrefix(name, "ETCD_"); ok && variable.Value != "" {
			settings[strings.ReplaceAll(strings.ToLower(option), "_", "-")] = variable
		}
	}
	for name, flag := range flags {
		settings[name] = flag
	}
	if file := settings["config-file"]; h.File(file.Value) != "" {
		settings = parseEtcdConfigFile(file.Value, h.File(file.Value))
		settings["config-file"] = file
	}
	return settings
}

func parseEtcdConfigFile(source, content string) component.Settings {
	settings := component.Settings{}
	var add func(prefix string, options map[string]yaml.Node)
	add = func(prefix string, options map[string]yaml.Node) {
		for name, node := range options {
			var nested map[string]yaml.Node
			if side, ok := strings.CutSuffix(name, "transport-security"); ok && prefix == "" && node.Decode(&nested) == nil {
				add(strings.TrimPrefix(side, "client-"), nested)
			} else if node.Kind == yaml.ScalarNode && node.Value != "" {
				settings[prefix+name] = component.Setting{Value: yamlValue(node), Source: source, Text: fmt.Sprintf("%s: %s", name, node.Value)}
			}
		}
	}
	var options map[string]yaml.Node
	if yaml.Unmarshal([]byte(content), &options) == nil {
		add("", options)
	}
	return settings
}

// yamlValue spells a switch as a flag would. etcd reads YAML 1.1, in which yes and on are true.
func yamlValue(node yaml.Node) string {
	if node.Style == 0 && slices.Contains([]string{"y", "yes", "on"}, strings.ToLower(node.Value)) {
		return "true"
	}
	return node.Value
}
