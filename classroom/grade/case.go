package grade

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"parl/classroom/cases"
	"parl/classroom/features"
	"parl/compiler"
	"parl/diag"
)

// Task is one of the five tasks of the course's assignment.
type Task int

// The tasks, by their numbers. The first four leave arrays to the last.
const (
	Lexer Task = 1 + iota
	Parser
	SemanticAnalysis
	CodeGeneration
	Arrays
)

// Tasks lists them all.
var Tasks = [...]Task{Lexer, Parser, SemanticAnalysis, CodeGeneration, Arrays}

func (t Task) String() string {
	return [...]string{"", "lexer", "parser", "semantic analysis", "code generation", "arrays"}[t]
}

// A case that leans on this is not failed for a ret that leaves the frames unbalanced.
const balancedReturns = "balanced returns"

// Case is a program on which a compiler is judged.
type Case struct {
	*cases.Case
	Group string

	twin   *Case        // the valid program that must be accepted for a rejection to count
	shown  *diag.Source // the program, under the name of the file in which the user can find it
	isFile bool         // that file is the marker's own, and not one that --keep writes

	// These are worked out once, however many compilers are graded.
	reference func() (reference, error)
	doubt     func() (string, error)
	task      func() Task
}

func newCase(file *cases.Case, path string, isFile bool) *Case {
	c := &Case{Case: file, Group: GroupOf(file.Name()), shown: diag.NewSource(path, file.Program), isFile: isFile}
	if isFile {
		c.shown = diag.NewSource(path, file.Source.Text)
	}
	c.reference, c.doubt = sync.OnceValues(c.findReference), sync.OnceValues(c.findDoubt)
	c.task = sync.OnceValue(c.findTask)
	return c
}

// GroupOf returns the group of the case that has this name.
func GroupOf(name string) string {
	if folder, _, nested := strings.Cut(name, "/"); nested {
		return folder
	}
	return topGroup
}

// parse reads a case that is not in a file.
func parse(name, text string) *cases.Case {
	c, _ := cases.Parse(name+".parl", []byte(text)) // Only a file's encoding can be wrong.
	return c
}

func (c *Case) checkMarks() error {
	for _, expected := range c.Prints {
		if _, err := strconv.ParseFloat(expected.Text, 64); err != nil {
			return fmt.Errorf("%s:%d: the case expects %q, but the machine prints only numbers "+
				"(true is 1, and colours are decimal)", c.shown.Name, expected.Line, expected.Text)
		}
	}
	if c.Task < 0 || c.Task > len(Tasks) {
		return fmt.Errorf("%s: there is no task %d; they go from 1 to %d", c.shown.Name, c.Task, len(Tasks))
	}
	known := []string{balancedReturns}
	for _, feature := range features.All() {
		if feature.HasOtherSpelling() {
			known = append(known, string(feature))
		}
	}
	for _, name := range c.LeansOn {
		if !slices.Contains(known, name) {
			return fmt.Errorf("%s: a case cannot lean on `%s`, only on: %s",
				c.shown.Name, name, strings.Join(known, ", "))
		}
	}
	return nil
}

var taskOfGroup = map[string]Task{"tokens": Lexer, "syntax": Parser}

// findTask gives an invalid program to the stage that should reject it, unless its mark or its group says otherwise.
func (c *Case) findTask() Task {
	if stated := cmp.Or(Task(c.Task), taskOfGroup[c.Group]); stated != 0 {
		return stated
	}
	if slices.Contains(features.Of(c.Program), features.Array) {
		return Arrays
	}
	if c.Error == 0 {
		return CodeGeneration
	}
	if _, err := compiler.Scan(c.shown, compiler.Options{}); err != nil {
		return Lexer
	}
	if _, err := compiler.Parse(c.shown, compiler.Options{}); err != nil {
		return Parser
	}
	return SemanticAnalysis
}

// without returns the case, and its twin, spelled so as to avoid a feature.
func (c *Case) without(feature features.Feature) *Case {
	respelled := newCase(parse(c.Name(), features.Without(c.Source.Text, feature)), c.shown.Name, c.isFile)
	if c.twin != nil {
		respelled.twin = c.twin.without(feature)
	}
	return respelled
}

// Digest changes whenever the case or its twin does.
func (c *Case) Digest() string {
	text := c.Source.Text
	if c.twin != nil {
		text += c.twin.Source.Text
	}
	return fmt.Sprintf("%.8x", sha256.Sum256([]byte(text)))
}
