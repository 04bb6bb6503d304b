package referee

// ForgetGrammar makes the next reading build its grammar, as the first one does.
func (m *Match) ForgetGrammar() { m.grammar = nil }
