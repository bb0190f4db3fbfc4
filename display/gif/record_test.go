package gif_test

import (
	"bytes"
	"errors"
	stdgif "image/gif"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"parl/compiler"
	"parl/diag"
	"parl/display/gif"
	"parl/display/picture"
	"parl/vm"
	"parl/vm/player"
)

func TestRecordKeepsThePaceAndDropsAHalfDrawnFrame(t *testing.T) {
	const source = "__clear #000001; __delay 200; __clear #000002; __delay 400; __clear #000003; while (true) {}"
	program, err := compiler.Build(diag.NewSource("a.parl", source), compiler.Options{})
	require.NoError(t, err)
	machine, enough := vm.New(program, vm.Options{}), errors.New("enough")
	options := player.Options{Controls: player.NewControls(), Stop: func() error {
		if machine.Screen().At(0, 0) == 3 {
			return enough
		}
		return nil
	}}
	options.Controls.ScalePace(2)

	var file bytes.Buffer
	stopped, err := gif.Record(t.Context(), &file, machine, picture.Layout{}, options)
	require.NoError(t, err)
	assert.Same(t, enough, stopped)
	animation, err := stdgif.DecodeAll(&file)
	require.NoError(t, err)
	assert.Equal(t, []int{10, 20}, animation.Delay)
}
