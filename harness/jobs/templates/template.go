package main

import (
	"fmt"
	"io"
	"os"
	"strings"
)

func main() {
	input, _ := io.ReadAll(os.Stdin)
	tokens := strings.Fields(string(input))
	// Your solution goes here. For now it only counts the tokens of the input.
	fmt.Println(len(tokens))
}
