package acceptance

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/astnodes"
	"parl/compiler"
	"parl/diag"
	"parl/internal/cli"
	"parl/internal/testkit/golden"
	"parl/lexer"
	"parl/parir"
)

const extensionFolder = root + "/editors/vscode"

var wordList = regexp.MustCompile(`^(?:\(\?i\))?\\b\(([\w|]+)\)\\b$`)

// highlighted returns the scope of each word that a grammar lists.
func highlighted(t *testing.T, language string) map[string]string {
	var grammar struct {
		Patterns []struct{ Name, Match string }
	}
	require.NoError(t,
		json.Unmarshal([]byte(readFile(t, extensionFolder, "syntaxes", language+".tmLanguage.json")), &grammar))
	scopes := map[string]string{}
	for _, pattern := range grammar.Patterns {
		if list := wordList.FindStringSubmatch(pattern.Match); list != nil {
			for word := range strings.SplitSeq(list[1], "|") {
				scopes[word] = pattern.Name
			}
		}
	}
	return scopes
}

// The grammar's lists of statement keywords and of builtins are golden, so a new word needs no edit.
func TestTheGrammarListsTheLexersWords(t *testing.T) {
	const path = extensionFolder + "/syntaxes/parl.tmLanguage.json"
	grammar, scopes := readFile(t, path), highlighted(t, "parl")
	for word, kind := range lexer.ReservedWords() {
		list := "|return)"
		if kind.IsBuiltin() {
			list = "|__write_box)"
		}
		if scopes[word] == "" {
			grammar = strings.Replace(grammar, list, "|"+word+list, 1)
		}
	}
	golden.Equal(t, path, grammar)
}

func TestTheEditorKnowsTheLexersWords(t *testing.T) {
	scopes := highlighted(t, "parl")
	for word, kind := range lexer.ReservedWords() {
		if assert.Contains(t, scopes, word) && kind.IsBuiltin() {
			assert.Regexp(t, `^support\.(function|variable)\.parl$`, scopes[word], word)
		}
		delete(scopes, word)
	}
	for word, scope := range scopes {
		assert.Equal(t, "support.function.dialect.parl", scope, "the lexer does not reserve %s", word)
		unit, err := compiler.Scan(diag.NewSource("word.parl", word), compiler.Options{Dialect: compiler.Pixardis})
		require.NoError(t, err)
		assert.True(t, astnodes.IsCommand(unit.Tokens[0].Kind), "no dialect has %s", word)
	}
}

func TestTheEditorKnowsTheInstructions(t *testing.T) {
	want, got := map[string]bool{}, map[string]bool{}
	for op := range parir.OpCount {
		want[op.Info().Mnemonic], want[op.Info().Alias] = true, true
	}
	delete(want, "")
	for word := range highlighted(t, "parir") {
		got[word] = true
	}
	assert.Equal(t, want, got)
}

func TestTheExtensionIsWhole(t *testing.T) {
	var manifest struct {
		Version     string
		Contributes struct {
			Languages []struct{ Configuration string }
			Grammars  []struct{ ScopeName, Path string }
		}
	}
	require.NoError(t, json.Unmarshal([]byte(readFile(t, extensionFolder, "package.json")), &manifest))
	assert.Equal(t, cli.Version, manifest.Version)
	require.Len(t, manifest.Contributes.Languages, 2)
	require.Len(t, manifest.Contributes.Grammars, 2)
	for i, grammar := range manifest.Contributes.Grammars {
		assert.Contains(t, readFile(t, extensionFolder, grammar.Path), `"scopeName": "`+grammar.ScopeName+`"`)
		assert.True(t,
			json.Valid([]byte(readFile(t, extensionFolder, manifest.Contributes.Languages[i].Configuration))))
	}
}
