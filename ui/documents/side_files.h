#pragma once

#include "core/http/request_spec.h"

#include <QMap>

#include <optional>

namespace redial::ui {

/// A file's bytes, or nothing if there is no such file.
using FileContent = std::optional<QByteArray>;

Result<FileContent> contentOnDisk(const QString &path);

bool isInSideFile(const BodySpec &body);

/// The bodies that a `.http` file keeps beside it because its format cannot hold them. Names are as the text
/// gives them.
class SideFiles
{
public:
    /// Empty unless it is a small text file in the owner's own folder, so a text cannot aim the editor
    /// elsewhere.
    FileContent read(const QString &owner, const QString &name);
    /// Nothing: as it is on disk.
    void set(const QString &name, const FileContent &content);
    /// A name that neither the disk nor `text` has.
    static QString freeName(const QString &owner, const QByteArray &text);

    /// Those that `text` names and that differ from the disk.
    QMap<QString, QByteArray> unsaved(const QByteArray &text) const;
    bool changedOutside(const QString &owner, const QByteArray &text) const;
    /// Takes the disk as it now is for the version that the edits replace.
    void acceptDisk(const QString &owner);

    static QString pathOf(const QString &owner, const QString &name);

private:
    QMap<QString, QByteArray> m_edited;
    QMap<QString, FileContent> m_onDisk;
};

} // namespace redial::ui
