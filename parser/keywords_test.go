package parser

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"parl/diag"
	"parl/lexer"
)

func TestRecoveryKnowsEveryWordThatStartsAStatement(t *testing.T) {
	for word, kind := range lexer.ReservedWords() {
		source := diag.NewSource("p", word)
		tokens, _, _ := lexer.Scan(source)
		_, errs := Parse(source, tokens, DefaultOperators)
		starts := kind != lexer.Else && !strings.HasPrefix(errs[0].Message, "expected a statement")
		assert.Equal(t, starts, startsStatement(kind), "list `%s` both in statement and in startsStatement", word)
	}
}
