package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parl/internal/cli"
	"parl/views/drawing"
	"parl/views/drawing/render"
)

var (
	tableFormats   = []string{"text", "csv", "latex"}
	pictureFormats = []string{"pdf", "png", "svg", "tikz"}
)

// byFormat picks the one of its arguments that is for the job's format, which is among tableFormats.
func byFormat[Write any](j job, text, csv, latex Write) Write {
	return []Write{text, csv, latex}[slices.Index(tableFormats, j.format)]
}

// writePicture returns what writes a drawing in one of pictureFormats.
func writePicture(format string, figure drawing.Drawing) writeFunc {
	switch format {
	case "pdf":
		return func(w io.Writer) error { return render.WritePDF(w, figure) }
	case "png":
		return func(w io.Writer) error { return render.WritePNG(w, figure) }
	case "svg":
		return figure.WriteSVG
	}
	return figure.WriteTikZ
}

// formatsNamedBy returns the formats that a file's name stands for, or nil if it says nothing of its format.
func formatsNamedBy(path string) []string {
	switch ending := strings.ToLower(filepath.Ext(path)); ending {
	case ".txt":
		return []string{"text", "ascii", "table", "matrix"}
	case ".tex":
		return []string{"latex", "tikz"}
	case ".gv":
		return []string{"dot"}
	case ".csv", ".json", ".xml", ".dot", ".pdf", ".png", ".svg", ".tikz":
		return []string{ending[1:]}
	case ".jpg", ".jpeg", ".gif", ".eps", ".html", ".doc", ".docx", ".xls", ".xlsx":
		return []string{"a format that parlc does not write"}
	}
	return nil
}

// chooseFormat settles between the format that a view's flag asks for, if any, and the name of the output.
func (v view) chooseFormat(asked, output string) (string, error) {
	named := formatsNamedBy(output)
	fitting := slices.DeleteFunc(slices.Clone(v.formats), func(format string) bool {
		return named != nil && !slices.Contains(named, format)
	})
	switch {
	case v.formats == nil && (named == nil || slices.Contains(named, "text")):
		return "text", nil
	case v.formats == nil:
		return "", fmt.Errorf("cannot write plain text to %s: for a figure, add a view such as --ast", output)
	case len(fitting) == 0:
		formats := strings.Join(v.formats, ", ")
		return "", fmt.Errorf("cannot write %s: the formats of --%s are %s", output, v.flag, formats)
	case asked == anyFormat:
		return fitting[0], nil
	case !slices.Contains(fitting, asked):
		return "", fmt.Errorf("--%s=%s contradicts the name %s, which asks for %s", v.flag, asked, output, fitting[0])
	case (asked == "pdf" || asked == "png") && (output == "" || output == "-") && cli.IsTerminal(os.Stdout):
		return "", fmt.Errorf("a terminal cannot show a %s: add -o figure.%s", strings.ToUpper(asked), asked)
	}
	return asked, nil
}
