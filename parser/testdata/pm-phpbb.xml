<?xml version="1.0"?>
<phpbb>
<privmsg><subject>go</subject><sender>Ben</sender><date>2027-01-09T13:05:00+00:00</date>
<message>[quote=Cy]vote Cy,
now[/quote]
unvote</message></privmsg>
<privmsg><subject>go</subject><sender>Zoë</sender><date>2027-01-09T13:00:00+00:00</date>
<message>Fine. [b]Vote: Ben[/b] for lurking</message></privmsg>
</phpbb>
