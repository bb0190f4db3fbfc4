package bridge

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"parl/vm"
)

func TestAListingIsComparedWithItsSource(t *testing.T) {
	for _, c := range []struct{ text, listing, outcome, summary string }{
		{"__print 7 - 3;", "Compiling…\n.main\npush 3\npush 7\nsub\nprint\nhalt", "good", "no difference in 1 print"},
		{"__print 7 - 3;", ".main\npush 7\npush 3\nsub\nprint\nhalt", "bad", "print 1 differs"},
		{"__print __width;", ".main\nheight\nprint\nhalt", "bad", "print 1 differs"},
		{"__print 1;", ".main\npsuh 1\nhalt", "bad", "does not load"},
		{"__print;", ".main\nhalt", "unsure", "has errors"},
		{"while (true) {}", ".main\npush #PC+0\njmp", "unsure", "undecided"},
	} {
		work := Work{Text: c.text, Listing: c.listing, Width: vm.DefaultSize, Height: vm.DefaultSize}
		b := &Bridge{now: (&fakeClock{tick: 100 * time.Millisecond}).now}
		comparison := call[Comparison](t, b, "compare", work)
		assert.Equal(t, c.outcome, comparison.Outcome, c.listing)
		assert.Contains(t, comparison.Summary, c.summary)
	}
}
