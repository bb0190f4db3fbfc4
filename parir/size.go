package parir

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"

	"parl/diag"
)

// MaxSide is the greatest width or height of a display.
const MaxSide = 4096

// Size is the size of the display, in cells. It is zero if nobody has chosen one.
type Size struct{ Width, Height int }

const sizeSyntax = `(\d+)[\s\pZ]*[xX×][\s\pZ]*(\d+)`

var (
	sizeText    = regexp.MustCompile(`^` + sizeSyntax + `$`)
	sizeComment = regexp.MustCompile(`^(?://|/\*)[\s\pZ]*(?i:size)[\s\pZ]*:[\s\pZ]*(` + sizeSyntax + `)`)
)

func (s Size) String() string { return fmt.Sprintf("%dx%d", s.Width, s.Height) }

// Check refuses a size that no display can have.
func (s Size) Check() error {
	if min(s.Width, s.Height) < 1 || max(s.Width, s.Height) > MaxSide {
		return fmt.Errorf("the display can be from 1x1 to %v", Size{MaxSide, MaxSide})
	}
	return nil
}

// ParseSize reads a size such as 64x48.
func ParseSize(text string) (Size, error) {
	match := sizeText.FindStringSubmatch(text)
	if match == nil {
		return Size{}, errors.New("expected a width and a height, such as 64x48")
	}
	// Atoi gives the largest int for a number that is longer still, and Check refuses that.
	width, _ := strconv.Atoi(match[1])
	height, _ := strconv.Atoi(match[2])
	size := Size{width, height}
	return size, size.Check()
}

// ReadSizeComment reads a comment such as `// size: 160x100`. Any other comment gives the zero Size.
func ReadSizeComment(text *diag.Source, comment diag.Span) (Size, diag.List) {
	match := sizeComment.FindStringSubmatchIndex(text.Slice(comment))
	if match == nil {
		return Size{}, nil
	}
	value := diag.Span{Start: comment.Start + diag.Pos(match[2]), End: comment.Start + diag.Pos(match[3])}
	size, err := ParseSize(text.Slice(value))
	if err != nil {
		return Size{}, diag.List{diag.Errorf(text, value, "%v", err)}
	}
	return size, nil
}
