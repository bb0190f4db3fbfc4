package grade

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"parl/classroom/cases"
	"parl/diag"
)

//go:embed suite
var embedded embed.FS

const (
	// Rulings is the group of cases that hold only by this project's own
	// rulings. It runs only when it is asked for.
	Rulings = "rulings"
	// AllGroups selects every group, the rulings too.
	AllGroups = "all"

	topGroup   = "cases" // of files that are in no folder
	twinSuffix = ".twin"
)

// topics is the order in which a compiler gets written, and so that of the report.
var topics = []string{
	"tokens", "syntax", "scopes", "expressions", "control", "functions", "drawing", "arrays", "passing", Rulings,
}

// Suite is a set of cases.
type Suite struct {
	Folder   string // empty for the built-in suite
	Cases    []*Case
	Listings int // the .parir files that were passed over, as no compiler reads them
}

// Files returns the files of the built-in suite.
func Files() fs.FS {
	files, _ := fs.Sub(embedded, "suite") // fails only on an invalid path
	return files
}

// Load reads the suite in a folder, or the built-in one if folder is empty.
// Messages speak of built-in programs as files in the folder keptIn.
func Load(folder, keptIn string) (*Suite, error) {
	files := Files()
	if folder != "" {
		if info, err := os.Stat(folder); err != nil || !info.IsDir() {
			return nil, fmt.Errorf("cannot read the suite %s: there is no such folder", folder)
		}
		files = os.DirFS(folder)
	}
	all, err := cases.Load(files)
	if err != nil {
		return nil, fmt.Errorf("cannot read the suite %s: %w", folder, err)
	}
	suite := &Suite{Folder: folder}
	if err := suite.add(all, keptIn); err != nil {
		return nil, err
	}
	if len(suite.Cases) == 0 {
		return nil, fmt.Errorf("the suite %s has no .parl files", folder)
	}
	slices.SortStableFunc(suite.Cases, func(a, b *Case) int {
		return cmp.Or(slices.Index(topics, a.Group)-slices.Index(topics, b.Group), cmp.Compare(a.Group, b.Group))
	})
	return suite, nil
}

func (s *Suite) add(all []*cases.Case, keptIn string) error {
	programs := map[string]*cases.Case{}
	for _, c := range all {
		if !c.IsListing() {
			programs[c.Name()] = c
		}
	}
	for _, c := range all {
		if c.IsListing() {
			s.Listings++
			continue
		}
		name, isTwin := strings.CutSuffix(c.Name(), twinSuffix)
		if rejection := programs[name]; isTwin && rejection != nil && rejection.Error != 0 {
			continue
		}
		added := s.place(c, keptIn)
		if err := added.checkMarks(); err != nil {
			return err
		}
		if c.Error != 0 {
			added.twin = s.place(cmp.Or(programs[c.Name()+twinSuffix], standInTwin()), keptIn)
		}
		s.Cases = append(s.Cases, added)
	}
	return nil
}

// place makes a case of this suite from a file.
func (s *Suite) place(file *cases.Case, keptIn string) *Case {
	if s.Folder == "" {
		return newCase(file, filepath.Join(keptIn, filepath.FromSlash(file.Source.Name)), false)
	}
	return newCase(file, filepath.Join(s.Folder, filepath.FromSlash(file.Source.Name)), true)
}

// standInTwin is the twin of a rejection that has none of its own.
func standInTwin() *cases.Case { return parse("any"+twinSuffix, "let x: int = 1;\n__print x + 1;\n") }

// Groups returns the names of the groups, in order.
func (s *Suite) Groups() []string {
	var groups []string
	for _, c := range s.Cases {
		groups = append(groups, c.Group)
	}
	return slices.Compact(groups)
}

// Select returns the named groups and cases. With no names, it returns all but the rulings.
func (s *Suite) Select(groups, names []string) ([]*Case, error) {
	if err := CheckNames("group", groups, append(s.Groups(), AllGroups)); err != nil {
		return nil, fmt.Errorf("%w (the groups are %s)", err, strings.Join(s.Groups(), ", "))
	}
	var known []string
	for _, c := range s.Cases {
		known = append(known, c.Name())
	}
	if err := CheckNames("case", names, known); err != nil {
		return nil, fmt.Errorf("%w (--list shows the cases)", err)
	}
	var selected []*Case
	for _, c := range s.Cases {
		byDefault := len(groups)+len(names) == 0 && (c.Group != Rulings || s.Cases[0].Group == Rulings)
		byGroup := slices.Contains(groups, AllGroups) || slices.Contains(groups, c.Group)
		if byDefault || byGroup || slices.Contains(names, c.Name()) {
			selected = append(selected, c)
		}
	}
	return selected, nil
}

// CheckNames refuses a name that is not known, and suggests the closest that is.
func CheckNames(noun string, names, known []string) error {
	for _, name := range names {
		if slices.Contains(known, name) {
			continue
		}
		if closest, found := diag.Closest(name, slices.Values(known)); found {
			return fmt.Errorf("there is no %s `%s`; did you mean `%s`?", noun, name, closest)
		}
		return fmt.Errorf("there is no %s `%s`", noun, name)
	}
	return nil
}
