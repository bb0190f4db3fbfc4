package compiler

import (
	"testing"

	"parl/diag"
)

// SetSectionSize lets a test have short programs cut.
func SetSectionSize(t *testing.T, size int) {
	usual := sectionSize
	t.Cleanup(func() { sectionSize = usual })
	sectionSize = size
}

// GuessesHold reports how many sections a program has, and whether it can be parsed and checked in them.
func GuessesHold(source *diag.Source) (count int, parsed, checked bool) {
	sections := cutIntoSections(source.Text)
	program, rehearsal := parseSections(source, sections, PArL.Operators)
	return len(sections), program != nil, rehearsal != nil
}
