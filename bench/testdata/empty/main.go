// Command empty only loads ebiten. Its start-up is the floor for parlvm's.
package main

import _ "github.com/hajimehoshi/ebiten/v2"

func main() {}
