package main

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"parl/internal/testkit/scripts"
	"parl/internal/testkit/standin"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"parlvm":   main,
		"standinc": func() { os.Exit(standin.Main(os.Args[1:])) },
	})
}

func TestScripts(t *testing.T) { scripts.Run(t) }
