package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"parl/internal/testkit/scripts"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"parlvm": main})
}

func TestScripts(t *testing.T) { scripts.Run(t) }
