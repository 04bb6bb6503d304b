<?xml version="1.0" encoding="ISO-8859-1"?>
<privatemessages>
<folder name="Inbox">
<privatemessage><datestamp>2027-01-09 13:00</datestamp><title>go</title><fromuser>Zoë</fromuser>
<message><![CDATA[Fine. [b]Vote: Ben[/b] for lurking]]></message></privatemessage>
<privatemessage><datestamp>2027-01-09 13:05</datestamp><title>go</title><fromuser>Ben</fromuser>
<message><![CDATA[[quote=Cy]vote Cy,
now[/quote]
unvote]]></message></privatemessage>
</folder>
<folder name="Sent Items"><privatemessage><fromuser>Host</fromuser></privatemessage></folder>
</privatemessages>
