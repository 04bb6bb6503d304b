package saved

// A layout says, in CSS selectors, where a forum's stock theme puts things.
// Where a field lists several, the first that matches counts.
type layout struct {
	format  string
	private bool
	// post selects each message. The selectors below are looked up inside it,
	// all but body after the body has been taken out.
	post   string
	body   []string
	author []string // unless the post has data-author
	date   []string
	edited string
	number string
	// anchor holds the message's id in its id attribute, if the post itself does not.
	anchor string
	// nested is set where replies stand under their parents, out of order.
	nested bool
	// collapsed matches, on the post or around it, where the page left the text out.
	collapsed string
}

var (
	phpBBAuthor     = []string{"p.author .username, p.author .username-coloured", "p.author a[href*=memberlist]", "p.author strong"}
	proBoardsAuthor = []string{".left-panel a.user-link", ".left-panel .user-guest", ".mini-profile a.user-link"}
	proBoardsDate   = []string{".date [data-timestamp]", ".date"}
	xenForoBody     = []string{".message-body .bbWrapper", ".message-body", ".messageText"}
	xenForoDate     = []string{".message-attribution time", ".messageMeta .DateTime", ".DateTime", "time"}
	vBulletinBody   = []string{"[id^=post_message_] > blockquote.postcontent", "[id^=post_message_]"}
	vBulletinAuthor = []string{"a.bigusername", "a.username", ".username", "[id^=postmenu_]"}
	vBulletinDate   = []string{".postdate", "td.thead:has(a[name^=post])", "td.thead"}
)

// layouts are tried in order, private pages before the threads that they resemble.
var layouts = []layout{
	{
		format: "phpBB private message", private: true, post: "div.post.pm, body:has(div.post.pm) #topicreview div.post",
		body: []string{"div.content"}, author: phpBBAuthor[:2], date: []string{"p.author"}, edited: "div.notice", anchor: ".postbody[id]",
	},
	{
		format: "phpBB thread", post: "div.post[id^=p]:has(p.author)",
		body: []string{"div.content"}, author: phpBBAuthor, date: []string{"p.author time", "p.author"}, edited: "div.notice", number: ".post-number",
	},
	{
		format: "XenForo conversation", private: true, post: "article.message:has([id^=convMessage-]), li.message[id^=message-][data-author]",
		body: xenForoBody, date: xenForoDate, edited: ".message-lastEdit", anchor: "[id^=convMessage-]",
	},
	{
		format: "XenForo thread", post: "article.message[data-content^=post-], li[id^=post-][data-author]",
		body: xenForoBody, date: xenForoDate, edited: ".message-lastEdit, .editDate", number: ".message-attribution-opposite a, .postNumber",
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
		format: "vBulletin private message", private: true, post: `table[id=post], li[id=post_]`,
		body: vBulletinBody, author: vBulletinAuthor, date: vBulletinDate,
	},
	{
		format: "vBulletin thread", post: "table[id^=post]:has([id^=post_message_]), li[id^=post_]:has([id^=post_message_])",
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
		format: "MyBB private message", private: true, post: "div.post[id=post_]",
		body: []string{".post_body"}, author: []string{".author_information .largetext"}, date: []string{".post_date"},
	},
	{
		format: "MyBB thread", post: "div.post[id^=post_]",
		body: []string{".post_body"}, author: []string{".author_information .largetext"}, date: []string{".post_date"},
		edited: ".edited_post", number: ".post_head .float_right a",
	},
	{
		format: "SMF thread", post: "#forumposts div[id^=msg]:has(.poster)",
		body: []string{".inner"}, author: []string{`.poster h4 a[href*="action=profile"]`, ".poster h4"},
		date: []string{".postinfo a.smalltext", ".postinfo"}, edited: ".modified",
	},
	{
		format: "Invision thread", post: "article[id^=elComment_]",
		body: []string{"[data-role=commentContent]"}, author: []string{"h3 strong a", "h3"}, date: []string{"time"},
	},
}

// Where themes say which page of a thread this is.
const (
	pagers      = ".pagination, .pageNav, .PageNav, .pagenav, .ui-pagination, .pagelinks, .comment-pages, .ipsPagination, .pagination_top"
	currentPage = "li.active, .pageNav-page--current, .currentPage, .state-selected, .pagination_current, .current_page, b, strong"
)
