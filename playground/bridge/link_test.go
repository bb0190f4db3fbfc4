package bridge

import (
	"bytes"
	"compress/zlib"
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var sample = Work{
	Name: "sample", Text: "// é😀\n__print __height;\n", Dialect: "course", Optimise: true,
	Width: 64, Height: 48, Seed: "18446744073709551615", Listing: ".main\nheight\nprint\nhalt\n",
}

// sampleLink is a link that people may hold. It must never be remade.
func sampleLink(t *testing.T, version string) string {
	text, err := os.ReadFile("testdata/link-" + version + ".txt")
	require.NoError(t, err)
	return strings.TrimSpace(string(text))
}

func linkTo(t *testing.T, json string) string {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, err := writer.Write([]byte(json))
	require.NoError(t, err)
	require.NoError(t, writer.Close())
	return "v1=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

func TestLinksOfEveryVersionOpen(t *testing.T) {
	assert.Equal(t, sample, call[Work](t, New(nil), "unpack", sampleLink(t, "v2")))
	withoutListing := sample
	withoutListing.Listing = ""
	assert.Equal(t, withoutListing, call[Work](t, New(nil), "unpack", sampleLink(t, "v1")))
}

func TestALinkHoldsTheWholeWork(t *testing.T) {
	b := New(nil)
	assert.Equal(t, sample, call[Work](t, b, "unpack", call[string](t, b, "pack", sample)))
}

func TestALinkCutShortAnywhereIsDamaged(t *testing.T) {
	link := sampleLink(t, "v1")
	for length := range len(link) {
		_, err := unpack(link[:length])
		assert.ErrorIs(t, err, errDamagedLink, length)
	}
}

func TestBadLinksSayWhy(t *testing.T) {
	for message, link := range map[string]string{
		"damaged":            linkTo(t, `{"width":"wide"}`),
		"newer playground":   "v3=abc",
		"limit of 2 MiB":     linkTo(t, strings.Repeat(" ", 2*maxInflated)),
		"from 1x1 to 4096":   linkTo(t, `{"width":99999,"height":1}`),
		"a seed is a whole":  linkTo(t, `{"width":1,"height":1,"seed":"-1"}`),
		`no dialect "basic"`: linkTo(t, `{"width":1,"height":1,"dialect":"basic"}`),
		`unknown format "x"`: linkTo(t, `{"width":1,"height":1,"format":"x"}`),
	} {
		_, err := unpack(link)
		assert.ErrorContains(t, err, message)
	}
}

func TestAHugeNameIsShortened(t *testing.T) {
	work := sample
	work.Name = strings.Repeat("x", 1<<20)
	assert.Less(t, len(call[Work](t, New(nil), "unpack", call[string](t, New(nil), "pack", work)).Name), longestName)
}

func TestNoLinkIsMadeThatWouldNotOpen(t *testing.T) {
	_, err := pack(workOf(strings.Repeat(" ", maxInflated)))
	assert.ErrorContains(t, err, "too large for a link")
	_, err = pack(Work{Width: 1, Height: 1, Seed: "lucky"})
	assert.ErrorContains(t, err, "a seed is")
}
