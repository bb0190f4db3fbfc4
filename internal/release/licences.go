package main

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceName = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents)(\.md|\.txt)?$`)

// otherLicences names the terms that a module keeps away from its top folder.
var otherLicences = map[string][]string{
	"golang.org/x/image": {"font/gofont/ttfs/README"}, // the window's font
}

// licences collects the terms of Go and of each library that the commands link on this platform.
func (p platform) licences() (files []file, err error) {
	goroot, err := p.goTool("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	const pathAndFolder = "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}"
	linked, err := p.goTool("list", "-deps", "-f", pathAndFolder, "./cmd/...")
	if err != nil {
		return nil, err
	}
	folders := map[string]string{"go": goroot}
	for line := range strings.SplitSeq(linked, "\n") {
		module, folder, _ := strings.Cut(line, " ")
		folders[module] = folder
	}
	for _, module := range slices.Sorted(maps.Keys(folders)) {
		names, err := licencesIn(folders[module])
		if err != nil {
			return nil, err
		}
		for _, name := range append(names, otherLicences[module]...) {
			content, err := os.ReadFile(filepath.Join(folders[module], name))
			if err != nil {
				return nil, err
			}
			files = append(files, file{path.Join("licences", module, name), 0o644, content})
		}
	}
	return files, nil
}

func licencesIn(folder string) (names []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if licenceName.MatchString(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	if err == nil && names == nil {
		err = fmt.Errorf("there is no licence in %s", folder)
	}
	return names, err
}
