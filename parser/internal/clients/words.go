package clients

import (
	"strings"
	"sync"
)

// The words that mail programs use, in lower case.

type field int

const (
	noField field = iota
	fromField
	dateField
	subjectField
	toField
	copyField
	otherField
)

var labels = sync.OnceValue(func() map[string]field {
	byLabel := map[string]field{}
	for f, list := range map[field]string{
		fromField: "from,von,de,de la,da,van,fra,från,frá,od,nadawca,feladó,lähettäjä,saatja,kimden,gönderen,šalje,expéditeur,mittente,remitente," +
			"от,от кого,отправитель,від,від кого,відправник,από,מאת,من,dari,từ,发件人,寄件者,寄件人,差出人,送信元,送信者,보낸 사람,보낸사람",
		dateField: "date,sent,sent at,datum,gesendet,envoyé,envoyé le,fecha,enviado,enviado el,enviada,enviada em,data,inviato,verzonden,sendt,dato," +
			"skickat,wysłano,wysłane,odesláno,odoslané,dátum,elküldve,küldve,päivämäärä,päiväys,lähetetty,kuupäev,saadetud,tarih,gönderilen,gönderildi," +
			"trimis,dată,poslano,дата,отправлено,надіслано,відправлено,ημερομηνία,στάλθηκε,תאריך,נשלח,tanggal,发送时间,日期,时间,寄件日期,日付,日時,送信日時,날짜,보낸 날짜",
		subjectField: "subject,betreff,objet,sujet,asunto,assunto,oggetto,onderwerp,emne,ämne,temat,předmět,predmet,naslov,tárgy,aihe,teema,konu," +
			"subiect,subiectul,тема,θέμα,נושא,subjek,主题,主旨,件名,제목",
		toField: "to,an,à,a,pour,para,aan,til,till,do,adresat,komu,pre,címzett,vastaanottaja,saaja,adressaat,kime,alıcı,către,destinatar,prima,za," +
			"кому,προς,אל,kepada,收件人,收件者,宛先,送信先,받는 사람,받는사람",
		copyField: "cc,kopie,kopie (cc),copie,copie à,copia,cópia,kopia,kópia,kopi,kopio,kopija,koopia,dw,másolat,másolatot kap,bilgi,копия,копія,抄送,副本,참조",
		otherField: "bcc,reply-to,reply to,antwort an,répondre à,responder a,rispondi a,risposta,antwoord aan,svar til,svara till,odpowiedź-do," +
			"odpověď na,odpovedať na,válaszcím,vastaus,yanıt adresi,răspuns către,odgovori na,ответ-кому,відповідь,importance,wichtigkeit," +
			"attachments,organization,organisation,message-id,newsgroups",
	} {
		for label := range strings.SplitSeq(list, ",") {
			byLabel[label] = f
		}
	}
	return byLabel
})

// verbs mean "wrote".
var verbs = []string{
	"wrote", "writes", "quoting", "schrieb", "zitat von", "a écrit", "escribió", "escreveu", "ha scritto", "schreef", "geschreven",
	"skrev", "skrifaði", "kirjoitti", "kirjutas", "napisa", "pisze", "napsal", "napísal", "írta", "a scris", "yazdı", "va escriure",
	"menulis", "đã viết", "написа", "писал", "пишет", "пише", "έγραψε", "כתב", "كتب", "写道", "寫道", "書きました", "のメール", "のメッセージ", "작성",
}

func hasVerb(lower string) bool { return containsAny(lower, verbs) }

// openers begin the date in an attribution.
var openers = []string{
	"on ", "at ", "am ", "le ", "el ", "em ", "no dia ", "a ", "il ", "op ", "den ", "på ", "dne ", "dňa ", "dnia ", "w dniu ",
	"în ", "pe ", "pada ", "vào ", "στις ", "в ", "在", "於",
}

// forwardWords mark a separator as a forward's.
var forwardWords = []string{
	"forwarded", "weitergeleitet", "transféré", "transmis", "réexpédié", "reenviad", "encaminhad", "inoltrat", "doorgestuurd",
	"videresend", "vidarebefordra", "välitet", "edelleenlähetet", "edastatud", "przekaz", "przesłana dalej", "přeposl", "přeposíl", "preposl", "preposiel",
	"továbbít", "redirecționat", "redirecţionat", "iletil", "proslijeđen", "переадресован", "пересылаем", "перенаправлен", "переслан", "пересила",
	"προωθημένο", "diteruskan", "転送", "转发", "轉寄", "전달",
}

// originalWords mark a separator that replies and forwards share.
var originalWords = []string{
	"original", "ursprünglich", "d'origine", "d’origine", "oorspronkelijk", "origineel", "oprindelig", "opprinnelig", "ursprunglig", "alkuperäinen",
	"oryginaln", "původní", "pôvodná", "eredeti", "orijinal", "özgün", "исходное", "вихідне", "原始", "原邮件", "元のメッセージ", "원본", "reply message",
}

// messageWords stand beside those in a separator.
var messageWords = []string{
	"mess", "mail", "mens", "mesaj", "nachricht", "bericht", "meddel", "melding", "besked", "mejl", "viesti", "kiri", "wiadomo", "zpráv", "správ",
	"levél", "üzenet", "ileti", "poruk", "conversation", "сообщени", "письм", "лист", "повідомлен", "μήνυμα", "pesan", "メッセージ", "邮件", "郵件", "메시지", "메일",
}

// beginWords open Apple Mail's separator, which has no dashes.
var beginWords = []string{
	"begin ", "forwarded message", "anfang ", "début ", "inicio ", "início ", "inizio ", "start på ", "začátek ", "začiatok ", "początek ", "továbbított ",
	"vidarebefordrat ", "videresendt ", "välitetty ", "începe ", "început", "započni ", "ileti ", "iletilen ", "начало ", "початок ", "転送", "下面是", "開始", "전달된",
}

var replyPrefixes = []string{
	"re", "aw", "sv", "antw", "odp", "r", "rif", "res", "ré", "réf", "vá", "ynt", "yan", "atb", "απ", "σχετ", "отв", "ответ", "відп", "回复", "回覆", "答复", "返信", "답장", "회신",
}

var forwardPrefixes = []string{
	"fwd", "fw", "wg", "tr", "rv", "enc", "i", "vb", "vl", "pd", "doorst", "ilt", "videresend", "továbbítás", "fs", "πρθ", "пересл", "转发", "轉寄", "転送", "전달",
}

// taglines begin the line that a phone or an app adds.
var taglines = []string{
	"sent from ", "sent via ", "sent with ", "sent using ", "sent by galaxy", "sent on the go", "get outlook for ", "get bluemail ", "from my iphone", "from my ipad", "from my phone",
	"yahoo mail: ", "envoyé de ", "envoyé depuis ", "envoyé à partir ", "envoyé avec ", "obtenir outlook ", "télécharger outlook ", "von meinem ", "gesendet von ", "gesendet mit ",
	"diese nachricht wurde von meinem ", "outlook für ", "enviado desde ", "enviado do ", "enviado de ", "enviada do ", "obtener outlook ", "obter o outlook ", "inviato da", "scarica outlook ",
	"verzonden met ", "verzonden vanaf ", "verstuurd vanaf ", "sendt fra ", "skickat från ", "lähetetty ", "wysłane z ", "odesláno z ", "отправлено с ", "отправлено из ", "надіслано з ",
	"從我的", "发自我的", "iphoneから送信", "ipadから送信", "나의 iphone",
}

// legalStarts and legalWords together make a company's footer.
var (
	legalStarts = []string{
		"this e-mail", "this email", "this message", "this communication", "this transmission", "the information", "the content", "confidential", "disclaimer",
		"notice", "important", "privileged", "legal ", "diese e-mail", "ce message", "ce courriel", "este mensaje", "este correo", "esta mensagem", "questo messaggio", "dit bericht",
	}
	legalWords = []string{
		"intended recipient", "intended only", "intended solely", "intended for the", "addressee", "privileged", "for viruses", "in error",
		"vertrauliche", "destinataire", "destinatario", "destinatário", "geadresseerde",
	}
)

// lower is strings.ToLower without the dot that a Turkish İ leaves behind.
func lower(text string) string {
	return strings.ToLower(strings.ReplaceAll(text, "İ", "i"))
}
