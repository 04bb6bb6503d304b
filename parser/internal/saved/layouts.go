package saved

// A layout says, in CSS selectors, where a forum's stock theme puts things.
// Where a field lists several, the first that matches counts.
type layout struct {
	format  string
	private bool
	// post selects each message. The selectors below are looked up inside it,
	// all but body after the body has been taken out.
	post string
	// needs and unless match what the page must have elsewhere, and must not have.
	needs, unless string
	body          []string
	author        []string // unless the post has data-author
	date          []string
	edited        string
	number        string
	// anchor holds the message's id in its id or name attribute, if the post itself does not.
	anchor string
	// nested is set where replies stand under their parents, out of order.
	nested bool
	// collapsed matches, on the post or around it, where the page left the text out.
	collapsed string
	// withheld matches a post that only moderators see: deleted, or not yet approved.
	withheld string
	// permalink is a post's lasting address within the board, with {id} for its id.
	permalink string
	// merged matches the divider above a reply that the forum added to its author's last post.
	merged string
	// dayOnly is set where dates are shown without the hour.
	dayOnly bool
}

var (
	phpBBAuthor = []string{
		"p.author .username, p.author .username-coloured", "p.author a[href*=memberlist]",
		".postprofile .username, .postprofile .username-coloured", ".postprofile dt a[href*=viewprofile]", ".postprofile dt strong", "p.author strong",
	}
	myBBAuthor      = []string{".author_information .largetext", ".post_author .largetext", `.post_author a[href*="action=profile"], .post_author a[href*="user-"]`}
	smfAuthor       = []string{`.poster h4 a[href*="action=profile"]`, ".poster h4", `.poster a[href*="action=profile"]`}
	proBoardsAuthor = []string{".left-panel a.user-link", ".left-panel .user-guest", ".mini-profile a.user-link"}
	proBoardsDate   = []string{".date [data-timestamp]", ".date"}
	xenForoBody     = []string{".message-body .bbWrapper", ".message-body", ".messageText"}
	xenForoDate     = []string{".message-attribution time", ".messageMeta .DateTime", ".DateTime", "time"}
	vBulletinBody   = []string{"[id^=post_message_] > blockquote.postcontent", "[id^=post_message_]"}
	vBulletinAuthor = []string{"a.bigusername", "a.username", ".username", "[id^=postmenu_]"}
	vBulletinDate   = []string{".postdate", "td.thead:has(a[name^=post])", "td.thead"}
)

const (
	phpBBPermalink = "viewtopic.php?p={id}#p{id}"
	// An advert among vBulletin's posts has the id of a private message.
	vBulletinPosts = "table[id^=post]:not([id=post]):has([id^=post_message_]), li[id^=post_]:not([id=post_]):has([id^=post_message_])"
	myBBPosts      = ".post[id^=post_]:not([id=post_]):not([id=post_0])"
	smfWithheld    = ".approvebg, .approvebg2, .approvebg > *, .approvebg2 > *, :has(.approve_post)"
)

// layouts are tried in order, private pages before the threads that they resemble.
var layouts = []layout{
	{
		format: "phpBB private message", private: true, post: "div.post.pm, #topicreview div.post", needs: "div.post.pm",
		body: []string{"div.content"}, author: phpBBAuthor[:2], date: []string{"p.author"}, edited: "div.notice", anchor: ".postbody[id]",
	},
	{
		format: "phpBB thread", post: ".post[id^=p]:not(#preview):has(p.author), .post:has(.postprofile)",
		body: []string{"div.content"}, author: phpBBAuthor, date: []string{"p.author time", ".postbody .author", "p.author", ".postbody time"},
		edited: "div.notice", number: ".post-number", anchor: "[id^=post_content], .postprofile[id^=profile], a[id^=p], a[name^=p]",
		withheld: ".deleted, :has(.post-notice.unapproved), :has(.post-notice.deleted)", permalink: phpBBPermalink,
	},
	{
		format: "phpBB thread", post: "table.tablebg:has(.postauthor):has(a[name^=p])", // subsilver2
		body: []string{"div.postbody"}, author: []string{".postauthor"},
		date:   []string{`td.gensmall div[style*=right]`, `td.gensmall div:contains("Posted:")`},
		edited: `span.gensmall:contains("Last edited")`, anchor: "a[name^=p]", withheld: ":has(.postapprove)", permalink: phpBBPermalink,
	},
	{
		format: "phpBB private message, print view", private: true, post: "#page-body > div.post:haschild(div.author):haschild(hr)",
		body: []string{"div.content"}, author: []string{"div.author strong"}, date: []string{"div.date strong"},
	},
	{
		format: "phpBB thread, print view", post: "#page-body > div.post:haschild(div.author)",
		body: []string{"div.content"}, author: []string{"div.author strong"}, date: []string{"div.date strong"},
	},
	{
		format: "XenForo conversation", private: true, post: "article.message:has([id^=convMessage-]), li.message[id^=message-][data-author]",
		body: xenForoBody, date: xenForoDate, edited: ".message-lastEdit", anchor: "[id^=convMessage-]",
	},
	{
		format: "XenForo thread", post: "article.message[data-content^=post-], li[id^=post-][data-author]",
		body: xenForoBody, date: xenForoDate, edited: ".message-lastEdit, .editDate", number: ".message-attribution-opposite a, .postNumber",
		withheld: ".deleted, .moderated, .message--deleted, :has(.messageNotice--deleted), :has(.messageNotice--moderated)",
	},
	{
		format: "ProBoards conversation", private: true, post: "tr[id^=message-]:has(.left-panel)",
		body: []string{"div.message"}, author: proBoardsAuthor, date: proBoardsDate,
	},
	{
		format: "ProBoards thread", post: "tr.post[id^=post-]",
		body: []string{"div.message"}, author: proBoardsAuthor, date: proBoardsDate, edited: ".edited_by",
	},
	{
		format: "vBulletin private message", private: true, post: `table[id=post], li[id=post_]`, unless: vBulletinPosts,
		body: vBulletinBody, author: vBulletinAuthor, date: vBulletinDate,
	},
	{
		format: "vBulletin thread", post: vBulletinPosts, withheld: `:has(.moderated), :has(img[src*="moderated."])`,
		body: vBulletinBody, author: vBulletinAuthor, date: vBulletinDate,
		edited: `.lastedited, em:contains("Last edited by")`, number: ".postcounter, [id^=postcount]",
	},
	{
		format: "vBulletin thread", post: "li[data-node-id]:has([itemprop=text])",
		body: []string{"[itemprop=text]"}, author: []string{".author a", ".author"}, date: []string{"time"}, edited: ".b-post__edit", number: ".b-post__count",
	},
	{
		format: "Dreamwidth inbox", private: true, post: `tr.InboxItem_Row:has(a[href*="msgid="])`,
		body: []string{".InboxItem_Content"}, author: []string{".InboxItem_Title .ljuser"}, date: []string{"td.time"},
	},
	{
		format: "Dreamwidth thread", post: ".comment-thread div[id^=cmt]", nested: true, collapsed: ".partial",
		body: []string{".comment-content"}, author: []string{".comment-poster .ljuser", ".ljuser", ".comment-poster"}, date: []string{".datetime"}, edited: ".edittime",
	},
	{
		format: "MyBB private message", private: true, post: ".post[id=post_], .post[id=post_0]", unless: myBBPosts,
		body: []string{".post_body"}, author: myBBAuthor, date: []string{".post_date"},
	},
	{
		format: "MyBB thread", post: myBBPosts,
		body: []string{".post_body"}, author: myBBAuthor, date: []string{".post_date"},
		// A post's number differs by viewer, so it is not read.
		edited: ".edited_post", merged: "hr.mycode_hr", permalink: "showthread.php?pid={id}#pid{id}",
		withheld: ".deleted_post, .deleted_post_hidden, .unapproved_post",
	},
	{
		format: "MyBB thread, archive view", post: "#content > div.post:has(.dateline)",
		body: []string{"div.message"}, author: []string{".author"}, date: []string{".dateline"},
	},
	{
		format: "MyBB thread, print view", post: "div." + printedPost, dayOnly: true,
		body: []string{"." + printedBody}, author: []string{"a"}, date: []string{"a ~ strong"},
	},
	{
		format: "SMF thread", post: "#forumposts div[id^=msg]:has(.poster)",
		body: []string{".inner"}, author: smfAuthor,
		date: []string{".postinfo a.smalltext", ".postinfo", ".keyinfo .smalltext"}, edited: ".modified", withheld: smfWithheld,
	},
	{
		format: "SMF thread", post: ".post_wrapper:has(.inner[id^=msg_])", // 2.0, whose id is on the text
		body: []string{".inner"}, author: smfAuthor, date: []string{".keyinfo .smalltext", ".postinfo"}, edited: ".modified", withheld: smfWithheld,
	},
	{
		format: "Invision thread", post: "article[id^=elComment_]",
		body: []string{"[data-role=commentContent]"}, author: []string{"h3 strong a", `h3 a[href*="/profile/"]`, "h3 strong", "h3"},
		date: []string{"time"}, withheld: ".ipsModerated",
	},
}

// Where themes say which page of a thread this is.
const (
	pagers      = ".pagination, .pageNav, .PageNav, .pagenav, .ui-pagination, .pagelinks, .comment-pages, .ipsPagination, .pagination_top, .page-number, .multipage"
	currentPage = "li.active, .pageNav-page--current, .currentPage, .state-selected, .pagination_current, .current_page, b, strong"
)

// Where themes say who is logged in, and what they put beside a name that is no part of it.
const (
	viewerName = "#username_logged_in .username, #username_logged_in .username-coloured, #panel .welcome strong a, .p-navgroup-link--user .p-navgroup-linkText, .welcomelink a"
	nameBadges = "button, [class*=badge], [class*=Badge], .sr-only"
)
