package anonymize

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const clusterAlias = "cluster1"

// place is the text around a word that shows it to be a name: any of the pairs.
type place []struct{ before, after *regexp.Regexp }

// around takes patterns in pairs, for the end of what precedes a word and the start of what follows it. Both see lower case.
func around(patterns ...string) place {
	p := make(place, len(patterns)/2)
	for i := range p {
		p[i].before, p[i].after = regexp.MustCompile(`(?:`+patterns[2*i]+`)$`), regexp.MustCompile(`^(?:`+patterns[2*i+1]+`)`)
	}
	return p
}

const (
	nameEnds = `$|[^\w./-]|\.(?:$|\s)`
	quote    = `\\*["']?`
)

// kind is what a name names.
type kind struct {
	stems []string // for stand-ins; the first that no real name uses is taken
	place place
}

var (
	hostKind = &kind{[]string{"host", "machine", "box"}, around(
		`(?:hostname|override|[_-]name|\bnode_?name|\bcn|\bnode|\bhost)=`+quote+`|(?:"name|nodename|hostname|-name|"node)`+quote+`: ?`+quote+
			`|\bnodes? \\*"|system:node:|\blookup |\bleases/|\bname:|\d:\d\d(?:[+-]\d\d:?\d\d)? |@`, nameEnds,
		`://|\bnodes/|node-lease/|/pods/(?:etcd|kube-[a-z-]+)-`, nameEnds+`|/`,
		`"(?:hosts?|holder|signer|signed|survivor|names)":\[?(?:"[^"]*",)*"|"empty":\{(?:"[^"]*"[:,])*"`, `["@:]`, // doctor's own records
		`\bnode '|,(?:host|uid|reportinginstance):`, `[',]`,
		`: \[|-> `, `[] (]`, // Ansible and KubeKey
		`\[`, `\] +(?:success|failed|skip|ignore) +\[`,
		`dns names \[[^]]*`, `[] ]`,
		`\b(?:etcd|member|admin|node|apiserver|scheduler|manager|haproxy|proxy|vip|lvscare)-|_etcd-`, nameEnds+`|(?:-key)?\.pem|_[0-9a-f]{8}`,
		`(?:^|[^\w./-])`, `=https?://|:(?:22|2379|2380|6443|10250)\b|\.(?:cluster\.local|local)`,
		`^|[^\w./-]`, `_[0-9a-f]{8}-[0-9a-f]{4}-`, // the holder of a lease
		`(?m:^)[0-9a-f]*[.:][0-9a-f.:]*\d[ \t]+(?:[\w.-]+[ \t]+)*`, `$|\s`, // /etc/hosts
		`(?:no_proxy=|is valid for )(?:[^\s,]*, ?)*(?:not )?`, nameEnds,
	)}
	userKind = &kind{[]string{"user", "login"}, around(
		`\b(?:user|username|group)`+quote+` ?[=:] ?`+quote+`|\b(?:as|user|for) `+quote+`|用户 ?|\|`, nameEnds,
		`/home/`, nameEnds+`|/`,
		`://`, `(?::\w*)?@`,
		`^|[^\w./-]`, `@| is not in the sudoers`,
	)}
	pathKind    = &kind{[]string{"dir", "folder"}, around(`/`, nameEnds+`|/|\.(?:ya?ml|ini|json)`, `^|[\s="']`, `/|\.(?:ya?ml|ini|json)`)}
	clusterKind = &kind{[]string{"cluster", "site"}, around(`\.sealos/|clustername: ?`+quote, nameEnds+`|/`)}
	otherKind   = &kind{stems: []string{"name", "label"}}
)

// name is a word that is replaced. One that programs print too, such as
// "etcd" or "a", is replaced only in the places where it must be the name.
type name struct {
	kind       *kind
	everywhere bool
	number     int
	// tail follows the number: an underscore or padding that keeps an invalid name invalid.
	tail string
	// parent, if set, is the domain that the stand-in ends in.
	parent string
}

// names holds the words that are replaced, in lower case.
type names struct {
	byWord  map[string][]*name
	lengths []int // of the words, longest first
	counts  map[*kind]int
	stems   map[string]bool // of real names that look like stand-ins
}

func newNames() *names {
	return &names{byWord: map[string][]*name{}, counts: map[*kind]int{}, stems: map[string]bool{}}
}

func (n *names) find(word string, k *kind) *name {
	for _, known := range n.byWord[lowerASCII(word)] {
		if known.kind == k || known.everywhere {
			return known
		}
	}
	return nil
}

// add returns the word's entry, which is new unless it has one.
func (n *names) add(word string, k *kind) *name {
	if known := n.find(word, k); known != nil {
		return known
	}
	word = lowerASCII(word)
	n.counts[k]++
	entry := &name{kind: k, number: n.counts[k], everywhere: k == otherKind || k != pathKind && !isOrdinary(word)}
	if entry.everywhere { // a folder that is named after a host must not split the host's stand-in
		n.byWord[word] = nil
	}
	n.byWord[word] = append(n.byWord[word], entry)
	if !slices.Contains(n.lengths, len(word)) {
		n.lengths = append(n.lengths, len(word))
		slices.SortFunc(n.lengths, func(a, b int) int { return b - a })
	}
	if stem := strings.TrimRight(word, "0123456789"); stem != word {
		n.stems[stem] = true
	}
	return entry
}

func (n *names) alias(entry *name) string {
	stems := entry.kind.stems
	alias := stems[max(0, slices.IndexFunc(stems, func(stem string) bool { return !n.stems[stem] }))] + strconv.Itoa(entry.number) + entry.tail
	if entry.parent == "" {
		return alias
	}
	return alias + "." + n.domainAlias(entry.parent)
}

func (n *names) domainAlias(domain string) string {
	label, parent, dotted := strings.Cut(domain, ".")
	switch entry := n.find(domain, otherKind); {
	case dotted && entry != nil:
		return n.alias(entry)
	case dotted:
		if host := n.find(label, hostKind); host != nil {
			label = n.alias(host)
		}
		return label + "." + n.domainAlias(parent)
	case publicEndings[domain] || !privateEndings[domain] && !isOrdinary(domain):
		return "example"
	}
	return domain
}

// at returns the length of the longest name that starts at s[i], if one does, and its stand-in.
func (n *names) at(s, lower string, i int) (int, string) {
	for _, length := range n.lengths {
		end := i + length
		if end > len(s) || !endsWord(s, end) {
			continue
		}
		for _, entry := range n.byWord[lower[i:end]] {
			if entry.everywhere || entry.kind.place.holds(lower, i, end) || entry.kind == hostKind && n.domainFollows(lower[end:]) {
				return length, inCaseOf(s[i:end], n.alias(entry))
			}
		}
	}
	return 0, ""
}

func (n *names) domainFollows(rest string) bool {
	rest, ok := strings.CutPrefix(rest, ".")
	return ok && slices.ContainsFunc(n.lengths, func(length int) bool {
		return length <= len(rest) && strings.Contains(rest[:length], ".") && n.byWord[rest[:length]] != nil
	})
}

func (p place) holds(lower string, start, end int) bool {
	const sight = 160
	before := lower[max(0, start-sight):start]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	for _, pair := range p {
		if pair.after.MatchString(lower[end:min(len(lower), end+sight)]) && pair.before.MatchString(before) {
			return true
		}
	}
	return false
}

// inCaseOf keeps spellings apart that differ in case, since the kubelet lowers a name and others do not.
func inCaseOf(original, alias string) string {
	switch original {
	case strings.ToLower(original):
		return alias
	case strings.ToUpper(original):
		return strings.ToUpper(alias)
	}
	return strings.ToUpper(alias[:1]) + alias[1:]
}
