//go:build browser

package render

import (
	"context"
	"encoding/json"
	"fmt"
	"html"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"doctor/internal/text"
)

// sight is what the browser made of one page, in a frame as wide as a phone.
type sight struct {
	Tags, Attributes  []string
	Text, Heading     string
	Background        string
	Overflow          int
	Folded, Unfolded  int // the page's height
	PictureWidth      float64
	ForeignStyleWorks bool
}

// inspector runs beside the pages, whose own policy allows no script.
const inspector = `<script>onload = () => {
	document.body.textContent = JSON.stringify([...document.querySelectorAll("iframe")].map(frame => {
		const page = frame.contentDocument, all = [...page.querySelectorAll("*")], style = e => frame.contentWindow.getComputedStyle(e);
		const seen = {
			Tags: all.map(e => e.localName), Attributes: all.flatMap(e => e.getAttributeNames()),
			Heading: page.body.innerText.trim().split("\n")[0], Background: style(page.body).backgroundColor,
			Folded: page.body.offsetHeight, PictureWidth: page.querySelector("svg")?.getBoundingClientRect().width,
		};
		page.querySelectorAll("summary").forEach(summary => summary.click());
		Object.assign(seen, {Unfolded: page.body.offsetHeight, Text: page.body.innerText, Overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth});
		page.body.insertAdjacentHTML("beforeend", '<img src="/fetched"><style>body { opacity: 0 }</style>');
		return {...seen, ForeignStyleWorks: style(page.body).opacity == "0"};
	}));
}</script>`

// browse opens the pages in Chromium, and fails if they ask for anything else.
func browse(t *testing.T, pages []string, flags ...string) []sight {
	t.Helper()
	var mu sync.Mutex
	var strays []string
	routes := http.NewServeMux()
	serve := func(pattern, content string) {
		routes.HandleFunc(pattern, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, content) })
	}
	frames := `<!DOCTYPE html><link rel="icon" href="data:,">`
	for i, page := range pages {
		serve(fmt.Sprint("/page/", i), page)
		frames += fmt.Sprintf(`<iframe src="/page/%d" width="360" height="200"></iframe>`, i)
	}
	serve("/{$}", frames+inspector)
	routes.HandleFunc("/", func(_ http.ResponseWriter, r *http.Request) {
		mu.Lock()
		defer mu.Unlock()
		strays = append(strays, r.URL.Path)
	})
	server := httptest.NewServer(routes)
	defer server.Close()

	flags = append(flags, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir="+t.TempDir(), "--dump-dom")
	if os.Geteuid() == 0 { // Chromium does not start as root otherwise
		flags = append(flags, "--no-sandbox")
	}
	dom := program(t, "", "chromium", append(flags, server.URL)...)
	_, body, _ := strings.Cut(dom, "<body>")
	body, _, _ = strings.Cut(body, "</body>")
	var sights []sight
	if err := json.Unmarshal([]byte(html.UnescapeString(body)), &sights); err != nil || len(sights) != len(pages) {
		t.Fatalf("%v: %s", err, dom)
	}
	mu.Lock()
	defer mu.Unlock()
	if len(strays) > 0 {
		t.Errorf("the pages asked for %q", strays)
	}
	return sights
}

func program(t *testing.T, stdin, name string, args ...string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	var stderr strings.Builder
	cmd := exec.CommandContext(ctx, name, args...)
	cmd.Stdin, cmd.Stderr, cmd.WaitDelay = strings.NewReader(stdin), &stderr, 10*time.Second
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s, from the Debian package of that name: %v\n%s", name, err, &stderr)
	}
	return string(output)
}

func setOf(items []string) []string {
	set := map[string]bool{}
	for _, item := range items {
		set[item] = true
	}
	return slices.Sorted(maps.Keys(set))
}

func TestBrowserShowsThePageOnAPhone(t *testing.T) {
	var pages []string
	for _, lang := range []text.Lang{text.English, text.Chinese} {
		for _, d := range []*Document{documentOf(blocked(3), lang), documentOf(blocked(30), lang), marked(strings.Repeat("long-name", 12), lang)} {
			_, page := both(t, d)
			pages = append(pages, page)
		}
	}
	for background, scheme := range map[string]string{"rgb(245, 246, 248)": "1", "rgb(17, 20, 24)": "0"} {
		for i, seen := range browse(t, pages, "--blink-settings=preferredColorScheme="+scheme) {
			if seen.Text = ""; seen.Background != background || seen.Overflow > 0 || seen.Unfolded <= seen.Folded || seen.PictureWidth < 100 ||
				!strings.HasPrefix(seen.Heading, "✗ ") || seen.ForeignStyleWorks {
				seen.Tags, seen.Attributes = nil, nil
				t.Errorf("page %d on %s: %+v", i, background, seen)
			}
		}
	}
}

func TestBrowserTakesMarkupForText(t *testing.T) {
	var pages []string
	for _, s := range append([]string{"plain `words`"}, markup...) {
		_, page := both(t, marked(s, text.English))
		pages = append(pages, page)
	}
	sights := browse(t, pages)
	for i, seen := range sights[1:] {
		if !slices.Equal(setOf(seen.Tags), setOf(sights[0].Tags)) || !slices.Equal(setOf(seen.Attributes), setOf(sights[0].Attributes)) {
			t.Errorf("%q made the elements %q with %q", markup[i], setOf(seen.Tags), setOf(seen.Attributes))
		}
		for line := range strings.SplitSeq(markup[i], "\n") {
			wantAll(t, seen.Text, Escape(line))
		}
	}
}

// cmark-gfm is GitHub's own parser. Mentions, references and emoji are made after it, from whatever is not code.
func TestBrowserOfAnIssueTakesMarkupForText(t *testing.T) {
	code, tag := regexp.MustCompile(`(?s)<code[^>]*>.*?</code>`), regexp.MustCompile(`</?\w+|<!`)
	parse := func(s string) (tags []string, outsideCode string) {
		markdown, _ := both(t, marked(s, text.English))
		page := program(t, markdown, "cmark-gfm", "--unsafe", "-e", "table", "-e", "autolink", "-e", "strikethrough", "-e", "tasklist", "-e", "footnotes")
		for line := range strings.SplitSeq(s, "\n") {
			wantAll(t, html.UnescapeString(page), Escape(line))
		}
		outsideCode = code.ReplaceAllString(page, "")
		return slices.DeleteFunc(tag.FindAllString(outsideCode, -1), func(tag string) bool { return strings.HasSuffix(tag, "p") }), outsideCode
	}
	want, _ := parse("plain")
	for _, s := range markup {
		if tags, outsideCode := parse(s); !slices.Equal(tags, want) || regexp.MustCompile(`@\w|#\d|GH-|:smile:|\$x`).MatchString(outsideCode) {
			t.Errorf("%q became markup:\n%s", s, outsideCode)
		}
	}
}
