// Command standinc is a stand-in for a student's compiler, on which to try parlvm grade and parlvm fuzz by hand.
package main

import (
	"os"

	"parl/internal/testkit/standin"
)

func main() { os.Exit(standin.Main(os.Args[1:])) }
