package prompt

import (
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"
)

func readAll(t *testing.T, in io.Reader) (lines []string) {
	for p := New(in, io.Discard, io.Discard); ; {
		line, err := p.ReadLine("> ")
		if errors.Is(err, io.EOF) {
			return lines
		}
		require.NoError(t, err)
		lines = append(lines, line)
	}
}

func TestLinesAreTheSameHoweverTheFileWasSaved(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("s\r\n\r\né\r\n")
	require.NoError(t, err)
	for _, text := range []string{"s\n\né\n", "s\n\né", "s\r\n\r\né\r\n", "s\r\ré\r", "\ufeffs\n\né\n", utf16} {
		assert.Equal(t, []string{"s", "", "é"}, readAll(t, strings.NewReader(text)), "%q", text)
		assert.Equal(t, []string{"s", "", "é"}, readAll(t, iotest.OneByteReader(strings.NewReader(text))), "%q", text)
	}
}

func TestALineIsReturnedWithoutReadingFurther(t *testing.T) {
	for _, text := range []string{"s\n", "s\r"} {
		reader, writer := io.Pipe()
		go io.WriteString(writer, text) //nolint:errcheck // the line that is read shows that it was written
		line, err := New(reader, io.Discard, io.Discard).ReadLine("")
		require.NoError(t, err)
		assert.Equal(t, "s", line)
	}
}

func TestAnEndlessLineIsRefused(t *testing.T) {
	_, err := New(strings.NewReader(strings.Repeat("x", 2*longestLine)), io.Discard, io.Discard).ReadLine("")
	assert.EqualError(t, err, "a line is longer than the limit of 16 MiB")
}
