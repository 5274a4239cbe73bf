package render

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"sync"

	"doctor/internal/text"
)

var (
	//go:embed page.css
	pageStyle string
	//go:embed page.html
	pageSource string

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Funcs(template.FuncMap{"runs": runsOf}).Parse(pageSource))
	})
)

// HTML writes the document as one page. It has no script, and its policy lets it load nothing.
func (d *Document) HTML(w io.Writer) error {
	digest := sha256.Sum256([]byte(pageStyle))
	elements := visible(d.elements)
	return pageTemplate().Execute(w, struct {
		Lang, Policy, Footer string
		Style                template.CSS
		First                element
		Rest                 []element
	}{
		Lang:   d.words.say(text.Text{EN: "en", ZH: "zh-CN"}),
		Policy: "default-src 'none'; style-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'; base-uri 'none'; form-action 'none'",
		Footer: d.words.say(footer),
		Style:  template.CSS(pageStyle),
		First:  elements[0], Rest: elements[1:],
	})
}

var footer = text.Of("Made by doctor. Passwords, tokens and keys are masked by their form: read this before you share it.", "由 doctor 生成。密码、令牌和密钥已按特征遮盖，分享前请再通读一遍。")
