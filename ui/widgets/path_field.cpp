#include "ui/widgets/path_field.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/file_dialogs.h"

#include <QLineEdit>
#include <QPushButton>

namespace redial::ui {

PathField::PathField(const QString &name, const QString &placeholder) : m_path(makeField())
{
    m_path->setAccessibleName(name);
    m_path->setPlaceholderText(placeholder);
    auto *browse = new QPushButton(tr("Browse…"));
    setLayout(makeRow({m_path, browse}));
    connect(m_path, &QLineEdit::textChanged, this, &PathField::changed);
    connect(browse, &QPushButton::clicked, this,
            [this, name] { chooseFileToOpen(this, name, [this](const QString &path) { setPath(path); }); });
}

QString PathField::path() const
{
    return m_path->text();
}

void PathField::setPath(const QString &path)
{
    m_path->setText(path);
}

} // namespace redial::ui
