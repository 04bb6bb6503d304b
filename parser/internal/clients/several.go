package clients

// Several returns a forward cut at each further one that stands in its text,
// introduced as the first was. Only the sender can know whether those are theirs.
func (m Message) Several() []Message {
	body := NewBody(m.Lines, Forwarding)
	all := []Message{{Header: m.Header, Lines: m.Lines, Forwarded: true}}
	start := 0
	for _, in := range body.intros {
		if in.kind != m.further || m.Lines[in.start].Depth > 0 || !body.isForward(in) {
			continue
		}
		all[len(all)-1].Lines = m.Lines[start:in.start]
		start = in.end
		all = append(all, Message{Header: in.header(), Lines: m.Lines[start:], Forwarded: true})
	}
	return all
}
