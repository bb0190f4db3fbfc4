// Package messagetest holds error messages to a golden file. The faulty programs
// are the files of one txtar archive, so that a page of them reads as a whole.
package messagetest

import (
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/diag"
	"parl/internal/testkit/golden"
)

// Run gives each program in name.txtar to stage, and compares all the errors with name.golden.
func Run(t *testing.T, name string, stage func(*diag.Source) diag.List) {
	t.Helper()
	archive, err := txtar.ParseFile(name + ".txtar")
	require.NoError(t, err)
	var messages strings.Builder
	for _, file := range archive.Files {
		err := stage(diag.NewSource("p", string(file.Data))).Err()
		if assert.Error(t, err, file.Name) {
			messages.WriteString("== " + file.Name + "\n" + err.Error() + "\n\n")
		}
	}
	golden.Equal(t, name+".golden", messages.String())
}
