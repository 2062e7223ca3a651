package report

import (
	"embed"
	"html/template"
	"strings"
	"sync"

	"github.com/lambdalifter/lifter/internal/bench/tune"
	"github.com/lambdalifter/lifter/internal/bench/webstyle"
)

var (
	//go:embed web/*.html
	pages embed.FS
	//go:embed web/report.css
	style string
	//go:embed web/sort.js
	sortScript string
	//go:embed web/menus.js
	menusScript string
	//go:embed web/place.js
	placeScript string
)

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"style": func() template.CSS { return template.CSS(webstyle.CSS + style) },
		"script": func() template.JS {
			return template.JS(`"use strict";` + "\n" + sortScript + menusScript + placeScript)
		},
		"whole": whole[float64], "count": whole[int], "total": whole[int64],
		"float": func(n int64) float64 { return float64(n) }, "signed": signed, "share": share, "relative": relative, "join": strings.Join, "plural": plural, "date": date,
		"percent": tune.Percent, "points": tune.Points, "interval": tune.Range,
	}).ParseFS(pages, "web/*.html"))
})
