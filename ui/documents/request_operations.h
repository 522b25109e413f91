#pragma once

#include "ui/documents/document.h"

/// Changes to the requests of documents. Each can be undone, and saves nothing.
namespace redial::ui {

/// A request with no URL yet.
QByteArray blankRequestText();

void addRequest(Document &document, qsizetype place, const Content &request);
void renameRequest(Document &document, qsizetype request, const QString &title);
void deleteRequest(Document &document, qsizetype request);
/// Puts a copy after it.
void duplicateRequest(Document &document, qsizetype request);
/// Puts it before the request at `place`, and gives its new place.
qsizetype reorderRequest(Document &source, qsizetype request, qsizetype place);

/// The first request that has this text, or -1.
qsizetype findRequest(const HttpFile &file, const QByteArray &text);

} // namespace redial::ui
