package gamekit

import "example.com/solvebench/impl"

// Decided is an example of a game that is only won or not.
func Decided(wins bool, in ...int64) impl.Case {
	return impl.Case{Input: in, Answer: impl.Bool(wins)}
}

// Scored is an example with its answer and its value.
func Scored(row impl.Input, answer impl.Answer, value int64) impl.Case {
	return impl.Case{Input: row, Answer: answer, Value: &value}
}
