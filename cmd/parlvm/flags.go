package main

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"parl/parir"
	"parl/vm"
)

// machineFlags gives a command --size and --seed, and returns the options that
// they set. Without --size they have no size, so that the program's
// own counts. Without --seed, the seed is a random one.
func machineFlags(command *cobra.Command) *vm.Options {
	options := &vm.Options{Seed: rand.Uint64()}
	const sizeUsage = "the display's size, `WxH` (default: the program's // size: comment, or 36x36)"
	command.Flags().Func("size", sizeUsage, func(text string) error {
		size, err := parir.ParseSize(text)
		options.Width, options.Height = size.Width, size.Height
		return err
	})
	command.Flags().Func("seed", "make the random numbers repeatable, from seed `N`", func(text string) (err error) {
		if options.Seed, err = strconv.ParseUint(text, 10, 64); err != nil {
			return fmt.Errorf("expected a whole number from 0 to %d", uint64(math.MaxUint64))
		}
		return nil
	})
	return options
}

// countFlag adds a flag that takes a whole number of at least 1.
func countFlag(command *cobra.Command, count *int64, name, usage string) {
	command.Flags().Func(name, usage, func(text string) (err error) {
		if *count, err = strconv.ParseInt(text, 10, 64); err != nil || *count < 1 {
			return errors.New("expected a whole number of at least 1")
		}
		return nil
	})
}

// timeLimitFlag adds --timeout. Its default is limit, or none if that is 0.
func timeLimitFlag(command *cobra.Command, limit time.Duration, usage string) *time.Duration {
	if limit > 0 {
		usage += fmt.Sprintf(" (default %gs)", limit.Seconds())
	}
	command.Flags().Func("timeout", usage, func(text string) (err error) {
		if limit, err = time.ParseDuration(text); err != nil || limit <= 0 {
			return errors.New("expected a time with its unit, such as 2s or 500ms")
		}
		return nil
	})
	return &limit
}

// completePrograms has the shell offer the files that parlvm loads.
func completePrograms(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return []cobra.Completion{"parl", "parir"}, cobra.ShellCompDirectiveFilterFileExt
}
