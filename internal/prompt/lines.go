package prompt

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// longestLine is the size of the largest program.
const longestLine = 16 << 20

// scanLines reads text as diag.Decode does, and ends a line at LF, CRLF or CR.
// It never waits for what follows a line: the writer may want the answer first.
func scanLines(in io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(&decoder{raw: bufio.NewReader(in)})
	lines.Buffer(nil, longestLine+len("\n\r"))
	afterCR, searched := false, 0
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		start := 0
		if afterCR && bytes.HasPrefix(data, []byte("\n")) {
			start = 1
		}
		searched = max(searched, start)
		if length := bytes.IndexAny(data[searched:], "\r\n"); length >= 0 {
			end := searched + length
			afterCR, searched = data[end] == '\r', 0
			return end + 1, data[start:end], nil
		}
		searched = len(data)
		if atEOF && start < len(data) {
			searched = 0
			return len(data), data[start:], nil
		}
		return 0, nil, nil
	})
	return lines
}

// decoder looks for a byte order mark only if the first byte could begin one,
// because looking takes three bytes and the first line may be shorter.
type decoder struct {
	raw  *bufio.Reader
	text io.Reader
}

func (d *decoder) Read(buffer []byte) (int, error) {
	if d.text == nil {
		first, err := d.raw.Peek(1)
		if err != nil {
			return 0, err
		}
		d.text = d.raw
		if first[0] >= 0xef {
			d.text = transform.NewReader(d.raw, unicode.BOMOverride(transform.Nop))
		}
	}
	return d.text.Read(buffer)
}

func (p *Prompt) scan() (string, error) {
	switch {
	case p.lines.Scan():
		return p.lines.Text(), nil
	case p.lines.Err() == nil:
		return "", io.EOF
	case errors.Is(p.lines.Err(), bufio.ErrTooLong):
		return "", fmt.Errorf("a line is longer than the limit of %d MiB", longestLine>>20)
	}
	return "", p.lines.Err()
}
