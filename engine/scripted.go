package engine

// A Script is the text of a game that is not written in Go.
type Script struct {
	File   string `json:"file"`
	Source string `json:"source"`
}

// Scripted is a game whose rules may be wrong. Any of its methods that changes
// or checks may panic with a [*Fault], and the referee then puts all back as it was.
type Scripted interface {
	// Script returns the one that the game now follows.
	Script() Script
	// Correct has it follow another from now on, or returns a [Refusal].
	Correct(t *Table, s Script) error
	// Checkpoint returns a function that puts the game back as it is now.
	Checkpoint() (restore func())
}

// VerbReload is the ruling by which a host puts a corrected script into a [Scripted] game.
const VerbReload = "reload script"

// A Fault is the failure of a script in play.
type Fault struct {
	// Detail has the file, the line and the cause, any of which may tell a secret.
	Detail string
}

func (f *Fault) Error() string { return f.Detail }

// Catch runs do, and returns the fault that it panics with, if any.
func Catch(do func()) (fault *Fault) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ok bool
			if fault, ok = thrown.(*Fault); !ok {
				panic(thrown)
			}
		}
	}()
	do()
	return nil
}
