package launch

import (
	"regexp"
	"runtime"
	"strings"
)

// Arguments returns the flags and the command with which parlvm starts this compiler.
func (c *Command) Arguments() []string {
	var words []string
	for _, flag := range [][2]string{{"--dir", c.Dir}, {"--in-file", c.InFile}, {"--out-file", c.OutFile}} {
		if flag[1] != "" {
			words = append(words, flag[:]...)
		}
	}
	words = append(words, "--")
	for _, word := range c.Words {
		switch word {
		case "{in}":
			word = In
		case "{out}":
			word = Out
		}
		words = append(words, word)
	}
	return words
}

// CommandLine writes a command to be pasted into a shell: sh, or on Windows both cmd and PowerShell.
func CommandLine(words []string) string { return commandLine(words, runtime.GOOS == "windows") }

// Quote writes one argument of such a command.
func Quote(word string) string { return quote(word, runtime.GOOS == "windows") }

func commandLine(words []string, windows bool) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = quote(word, windows)
	}
	// PowerShell takes a line that starts with a quote for a string, so the quotes start within the path.
	if start, rest, isPath := strings.Cut(words[0], `\`); windows && isPath && quoted[0] != words[0] {
		quoted[0] = start + `\"` + rest + `"`
	}
	return strings.Join(quoted, " ")
}

var (
	// PowerShell splits a word such as -Dx.y, so a flag is plain only without dots and colons.
	plainWord        = regexp.MustCompile(`^(-[\w-]*|[\w:./][\w+:./-]*)$`)
	plainWindowsWord = regexp.MustCompile(`^(-[\w-]*|[\w:./\\][\w+:./\\-]*)$`)
	// Windows programs take backslashes for escapes only before a quote.
	backslashesBeforeQuote = regexp.MustCompile(`(\\*)("|$)`)
)

func quote(word string, windows bool) string {
	switch {
	case plainWord.MatchString(word), windows && plainWindowsWord.MatchString(word):
		return word
	case windows:
		return `"` + backslashesBeforeQuote.ReplaceAllString(word, "$1$1$2$2") + `"`
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}

var (
	wordOrComment = regexp.MustCompile(`(?m)^\s*#.*|(?:"[^"]*"|'[^']*'|\S)+`)
	quotedPart    = regexp.MustCompile(`"([^"]*)"|'([^']*)'`)
)

// SplitWords reads a command from a file. Quotes hold a word together, a line that starts with # is
// a comment, and a backslash is an ordinary character, as in a Windows path.
func SplitWords(text string) (words []string) {
	for _, word := range wordOrComment.FindAllString(strings.ReplaceAll(text, "\r", "\n"), -1) {
		if isComment := strings.HasPrefix(strings.TrimSpace(word), "#"); !isComment {
			words = append(words, quotedPart.ReplaceAllString(word, "$1$2"))
		}
	}
	return words
}
