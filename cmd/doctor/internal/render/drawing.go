package render

import (
	"fmt"
	"math"
	"slices"

	"doctor/diagnose"
	"doctor/internal/text"
)

const (
	maxRingHosts = 5
	maxGridHosts = 40
	labelColumns = 14
)

// drawing is a picture of who reaches whom, in SVG's units.
type drawing struct {
	Width, Height int
	Legend        string
	Marks         []mark
	Labels        []label
}

// mark is one connection: an arrow, or a square of a grid.
type mark struct {
	Tone         tone
	Line, Filled string // path data
	Title        string
}

type label struct {
	X, Y        int
	Anchor      string
	Upright     bool
	Text, Title string
	HasDot      bool
	DotX, DotY  int
}

// draw puts a few hosts on a ring, and more on a grid. It returns nil for too many to tell apart.
func (d *Document) draw(links []diagnose.Link) *drawing {
	hosts := distinct(slices.Concat(each(links, func(l diagnose.Link) string { return l.From }), each(links, func(l diagnose.Link) string { return l.To })), func(s string) string { return s })
	switch {
	case len(hosts) < 2 || len(hosts) > maxGridHosts:
		return nil
	case len(hosts) <= maxRingHosts:
		return d.ring(hosts, links)
	}
	return d.grid(hosts, links)
}

func (d *Document) markOf(link diagnose.Link) mark {
	m := mark{Tone: bad, Title: Escape(d.line(text.Of("%s → %s: %s", "%s → %s：%s", link.From, link.To, link.Result)))}
	if link.OK {
		m.Tone = good
	}
	return m
}

// labelOf shortens a name in the middle, since hosts tend to differ at the end.
func labelOf(host string) label {
	name := []rune(Escape(host))
	l := label{Text: string(name), Title: string(name), Anchor: "middle"}
	for keep := labelColumns / 2; width(l.Text) > labelColumns && keep > 1; keep-- {
		if 2*keep <= len(name) {
			l.Text = string(name[:keep-1]) + "…" + string(name[len(name)-keep:])
		}
	}
	return l
}

func pathOf(points ...complex128) string {
	path := "M"
	for _, p := range points {
		path += fmt.Sprintf(" %.1f %.1f", real(p), imag(p))
	}
	return path
}

// ring draws an arrow for each direction. A failed one is dashed, so that it tells without colour.
func (d *Document) ring(hosts []string, links []diagnose.Link) *drawing {
	const radius, width, margin = 96, 380, 34
	turn := -math.Pi / 2
	if len(hosts)%2 == 0 {
		turn -= math.Pi / float64(len(hosts))
	}
	points := make([]complex128, len(hosts))
	top, bottom := 0.0, 0.0
	for i := range hosts {
		sin, cos := math.Sincos(turn + 2*math.Pi*float64(i)/float64(len(hosts)))
		points[i], top, bottom = complex(radius*cos, radius*sin), min(top, radius*sin), max(bottom, radius*sin)
	}
	picture := &drawing{Width: width, Height: int(bottom-top) + 2*margin, Legend: d.line(text.Of("A solid arrow gets through; a dashed one does not.", "实线箭头表示连通，虚线箭头表示不通。"))}
	for i, host := range hosts {
		l, offset := labelOf(host), 26
		if imag(points[i]) < -1 {
			offset = -17
		}
		points[i] += complex(width/2, margin-top)
		l.HasDot, l.DotX, l.DotY = true, int(real(points[i])), int(imag(points[i]))
		l.X, l.Y = l.DotX, l.DotY+offset
		if len(hosts) == maxRingHosts && (i == 1 || i == 4) { // clear of the arrows to the top
			l.X, l.Anchor = l.DotX-8, "start"
			if l.DotX < width/2 {
				l.X, l.Anchor = l.DotX+8, "end"
			}
		}
		picture.Labels = append(picture.Labels, l)
	}
	for _, link := range links {
		from, to := points[slices.Index(hosts, link.From)], points[slices.Index(hosts, link.To)]
		if from == to {
			continue
		}
		ahead := (to - from) / complex(math.Hypot(real(to-from), imag(to-from)), 0)
		side := ahead * 1i
		start, tip := from+22*ahead+5*side, to-20*ahead+5*side
		m := d.markOf(link)
		m.Line, m.Filled = pathOf(start, tip-8*ahead), pathOf(tip, tip-10*ahead+4.5*side, tip-10*ahead-4.5*side)+" Z"
		picture.Marks = append(picture.Marks, m)
	}
	return picture
}

// grid has a row for each host that dials, and a column for each that is dialled.
func (d *Document) grid(hosts []string, links []diagnose.Link) *drawing {
	const size = 18
	targets := distinct(links, func(l diagnose.Link) string { return l.To })
	sources := distinct(links, func(l diagnose.Link) string { return l.From })
	slices.SortFunc(targets, func(a, b string) int { return slices.Index(hosts, a) - slices.Index(hosts, b) })
	margin := 0
	for _, host := range hosts {
		margin = max(margin, 8*width(labelOf(host).Text)+12)
	}
	picture := &drawing{
		Width: margin + size*len(targets), Height: margin + size*len(sources),
		Legend: d.line(text.Of("Rows connect to columns. A dot gets through; a full square does not.", "每行的主机连接每列的主机。小方点表示连通，实心大方块表示不通。")),
	}
	for i, host := range sources {
		l := labelOf(host)
		l.X, l.Y, l.Anchor = margin-6, margin+size*i+13, "end"
		picture.Labels = append(picture.Labels, l)
	}
	for i, host := range targets {
		l := labelOf(host)
		l.X, l.Y, l.Anchor, l.Upright = margin+size*i+13, margin-6, "start", true
		picture.Labels = append(picture.Labels, l)
	}
	for _, link := range links {
		m, inset := d.markOf(link), 1
		if link.OK {
			inset = 6
		}
		side := size - 2*inset
		m.Filled = fmt.Sprintf("M %d %d h %d v %d h %d Z", margin+size*slices.Index(targets, link.To)+inset, margin+size*slices.Index(sources, link.From)+inset, side, side, -side)
		picture.Marks = append(picture.Marks, m)
	}
	return picture
}
