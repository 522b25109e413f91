#include "ui/documents/request_operations.h"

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

void copyRequest(Document &source, qsizetype request, Document &target, qsizetype place)
{
    addRequest(target, place, source.copyFor(target, requestText(source.file(), request)));
}

qsizetype moveRequest(Document &source, qsizetype request, Document &target, qsizetype place)
{
    if (&source != &target) {
        copyRequest(source, request, target, place);
        deleteRequest(source, request);
        return place;
    }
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
