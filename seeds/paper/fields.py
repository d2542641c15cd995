"""The table of fields. To add a field, declare it at the end; `Field` explains what a declaration can say.

The table readers, `Paper`, the index, queries, completion, sorts, the detail pane and the JSON and CSV
exports all follow this table, and any change to this file rebuilds the index. Libraries store values under
these names, so a field is never renamed or given a new meaning. The order is that of the JSON keys.
"""

from paperdeck.seeds.paper.field import Field, Filter, Match, Order, Type, fullest_names, union

_DECLARED = (
    Field(
        "title",
        Type.TEXT,
        columns="title papertitle articletitle documenttitle itemtitle primarytitle submissiontitle"
        " papername ti titles titleofpaper titleofthepaper titleofarticle nameofpaper displayname"
        " titleprimary titel titre titulo título titolo 标题 题目",
        merge=None,
        filter=Filter("title", Match.WORDS),
    ),
    Field("label", Type.TEXT, merge=None, sort=Order("title"), exported=("jsonl",)),
    Field(
        "authors",
        Type.TEXTS,
        columns="authorfullnames authorfullname af authors author authornames authorname authorlist"
        " paperauthors authorshipsauthordisplayname authorshipsrawauthorname authorstring creators"
        " creator au speakersauthors authorsprimary autoren autor autores auteurs auteur"
        " firstauthor 作者",
        merge=fullest_names,
        filter=Filter("author", Match.WORDS),
    ),
    Field(
        "abstract",
        Type.TEXT,
        columns="abstract abstractnote abstracttext paperabstract abstracts ab resumen resumo résumé"
        " zusammenfassung 摘要",
        merge=None,
        filter=Filter("abstract", Match.WORDS),
    ),
    Field("source_text", Type.TEXT, merge=None, exported=("jsonl",)),
    Field("summary", Type.TEXT, merge=None, exported=("jsonl",)),
    Field(
        "venue",
        Type.TEXT,
        columns="venue conference conf conferenceacronym journal journalname journaltitle"
        " publicationtitle sourcetitle journalbook containertitle booktitle proceedings proceeding"
        " publication publishedin secondarytitle conferencename conferencetitle eventtitle"
        " meetingname so publicationvenue primarylocationsourcedisplayname anthologytitle"
        " journalconference conferencejournal publishedjournal periodicalfull",
        filter=Filter("venue", Match.NAME),
    ),
    Field(
        "year",
        Type.NUMBER,
        columns="year publicationyear pubyear yearpublished yearofpublication py issued publishedprint"
        " published publicationdate pubdate publisheddate datepublished publishedat publishtime"
        " date coverdate jahr année año ano 年份",
        filter=Filter("year", Match.YEAR),
        sort=Order("year"),
    ),
    Field(
        "url",
        Type.TEXT,
        columns="url paperurl articleurl link paperlink absurl abstracturl urlabs forumurl forumlink site"
        " virtualsiteurl ee htmlurl entryid doilink weblink documenturl sourcelinkout"
        " dimensionsurl primarylocationlandingpageurl linktopaper paperpage fulltextlink plink",
    ),
    Field(
        "pdf",
        Type.TEXT,
        columns="pdf pdfurl pdflink urlpdf paperpdf paperpdfurl openaccesspdf fulltexturl"
        " primarylocationpdfurl",
    ),
    Field("doi", Type.TEXT, columns="doi di itemdoi doiurl doilink"),
    Field("arxiv", Type.TEXT, columns="arxiv arxivid arxivurl arxivlink", exported=()),
    Field(
        "openreview",
        Type.TEXT,
        columns="openreview openreviewid openreviewurl openreviewlink forum forumid",
        exported=(),
    ),
    Field("cite_key", Type.TEXT, columns="citationkey citekey bibtexkey bibkey", exported=()),
    Field(
        "keywords",
        Type.TEXTS,
        columns="keywords keyword authorkeywords de manualtags automatictags indexkeywords ieeeterms"
        " keywordsplus indexterms meshterms subject subjects topic topics primaryarea categories"
        " fieldsofstudy keywordsdisplayname tags subjectareas primarysubjectarea",
        merge=union,
        shown_as="Keywords",
        filter=Filter("keyword", Match.WORDS),
    ),
    Field(
        "decision", Type.TEXT, columns="decision finaldecision presentationtype presentation acceptancetype"
    ),
    Field(
        "code",
        Type.TEXT,
        columns="code codeurl codelink github githuburl githublink githubrepo software repo repourl"
        " repository sourcecode implementation linktocode coderepository githubrepository",
        merge=None,
    ),
    Field("links", Type.JSON, columns="links urls linkattachments", merge=None),
)

FIELDS = {field.name: field for field in _DECLARED}


def filtered_by(*ways: Match) -> dict[str, Field]:
    """Return the fields whose filters match in one of these ways, by the word that a query uses."""
    return {field.filter.word: field for field in _DECLARED if field.filter and field.matches(*ways)}
