#pragma once

#include <QWidget>

#include <functional>

namespace redial::ui {

/// These return at once, with no nested event loop. `chosen` is not called if the user backs out.
using PathReceiver = std::function<void(const QString &path)>;
void chooseFileToOpen(QWidget *parent, const QString &title, const PathReceiver &chosen);
void chooseFolder(QWidget *parent, const QString &title, const PathReceiver &chosen);
void chooseFileToSave(QWidget *parent, const QString &title, const QString &suggestedName,
                      const PathReceiver &chosen);

} // namespace redial::ui
