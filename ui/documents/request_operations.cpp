#include "ui/documents/request_operations.h"

#include <QRegularExpression>

namespace redial::ui {

QByteArray blankRequestText()
{
    const HttpFile file = HttpFile::parse("###\nGET http://localhost\n");
    return changeRequest(file, 0, {}, {}).appliedTo(file.text);
}

void addRequest(Document &document, qsizetype place, const Content &request)
{
    document.apply(insertRequest(document.file(), place, request.text).edits, Document::Edit::Single,
                   request.sideFiles);
}

void renameRequest(Document &document, qsizetype request, const QString &title)
{
    RequestForm form = document.form(request);
    form.title = title;
    document.setForm(request, form, Document::Edit::Single);
}

void deleteRequest(Document &document, qsizetype request)
{
    document.apply(removeRequest(document.file(), request).edits);
}

void duplicateRequest(Document &document, qsizetype request)
{
    Content copy = document.copyFor(document, requestText(document.file(), request));
    // Other requests, and `--name`, go by the name, so no two may share one.
    if (const QString name = document.file().requests[request].name; !name.isEmpty()) {
        QString free;
        for (int number = 2;
             free.isEmpty() || std::ranges::contains(document.file().requests, free, &FileRequest::name);
             ++number)
            free = name + QString::number(number);
        const QRegularExpression directive(uR"(@name[\s=:]+)"_s + QRegularExpression::escape(name),
                                           QRegularExpression::CaseInsensitiveOption);
        if (const QByteArray written = directive.match(QString::fromUtf8(copy.text)).captured().toUtf8();
            !written.isEmpty())
            copy.text.replace(copy.text.indexOf(written), written.size(), "@name " + free.toUtf8());
    }
    addRequest(document, request + 1, copy);
}

qsizetype reorderRequest(Document &source, qsizetype request, qsizetype place)
{
    const qsizetype landing = place > request ? place - 1 : place;
    if (landing != request) {
        const HttpFile &file = source.file();
        const HttpFile without = HttpFile::parse(removeRequest(file, request).appliedTo(file.text));
        source.replaceText(
            {insertRequest(without, landing, requestText(file, request)).appliedTo(without.text)});
    }
    return landing;
}

qsizetype findRequest(const HttpFile &file, const QByteArray &text)
{
    const auto tidy = [](QByteArray request) { return request.replace("\r\n", "\n").trimmed(); };
    const QByteArray wanted = tidy(text);
    for (qsizetype index = 0; index < file.requests.size(); ++index) {
        if (tidy(requestText(file, index)) == wanted)
            return index;
    }
    return -1;
}

} // namespace redial::ui
