package spreadsheet

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTextStaysText(t *testing.T) {
	for cell, want := range map[string]string{
		"name": "name", "42": "42", "0": "0", "#ff8000": "#ff8000", `a, "b"`: `"a, ""b"""`,
		"=SUM(A1)": "'=SUM(A1)", "+": "'+", "->": "'->", "@a": "'@a", "\t=1": "'\t=1", "'": "''",
		"1.50": "'1.50", "007": "'007", "0-9": "'0-9", "9007199254740991": "'9007199254740991", "true": "'true",
		"é": "\ufeffé", "a\r=1": "\ufeffa\ufffd=1",
	} {
		var out strings.Builder
		require.NoError(t, New(cell).Write(&out))
		assert.Equal(t, want+"\n", out.String())
	}
}
