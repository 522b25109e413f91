#include "ui/widgets/file_dialogs.h"

#include "ui/theme/flat_style.h"
#include "ui/theme/icons.h"
#include "ui/widgets/controls.h"

#include <QAbstractFileIconProvider>
#include <QAbstractItemView>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>
#include <QToolButton>

namespace redial::ui {
namespace {

class OutlineIcons : public QAbstractFileIconProvider
{
public:
    QIcon icon(IconType type) const override
    {
        if (type == File)
            return ui::icon("file");
        return type == Folder ? ui::icon("folder") : ui::icon("server");
    }
    QIcon icon(const QFileInfo &info) const override { return icon(info.isDir() ? Folder : File); }
};

/// Where the desktop has a dialog of its own, there are no widgets to dress.
void dress(QFileDialog &dialog)
{
    static OutlineIcons icons;
    dialog.setIconProvider(&icons);
    dialog.resize(760, 480);
    // It has already taken the icon of the folder that it is in.
    if (auto *place = dialog.findChild<QComboBox *>("lookInCombo"))
        place->setItemIcon(0, icon("folder"));
    for (QToolButton *button : dialog.findChildren<QToolButton *>()) {
        if (button->objectName().endsWith(u"ModeButton"))
            button->hide();
    }
    for (QAbstractItemView *view : dialog.findChildren<QAbstractItemView *>()) {
        view->setFrameShape(QFrame::NoFrame);
        view->setIconSize({space::Large, space::Large});
        view->setMinimumWidth(140);
    }
    for (const QDialogButtonBox *box : dialog.findChildren<QDialogButtonBox *>()) {
        for (QAbstractButton *button : box->buttons())
            FlatStyle::setPrimary(*button, box->buttonRole(button) == QDialogButtonBox::AcceptRole);
    }
}

void showDressed(QFileDialog *dialog)
{
    dress(*dialog);
    dialog->show();
}

QFileDialog *makeFileDialog(QWidget *parent, const QString &title, const PathReceiver &chosen)
{
    auto *dialog = new QFileDialog(parent, title);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setModal(true);
    dialog->setViewMode(QFileDialog::List);
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, chosen);
    return dialog;
}

} // namespace

void chooseFileToOpen(QWidget *parent, const QString &title, const PathReceiver &chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, chosen);
    dialog->setFileMode(QFileDialog::ExistingFile);
    showDressed(dialog);
}

void chooseFolder(QWidget *parent, const QString &title, const PathReceiver &chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, chosen);
    dialog->setFileMode(QFileDialog::Directory);
    dialog->setOption(QFileDialog::ShowDirsOnly);
    showDressed(dialog);
}

void chooseFileToSave(QWidget *parent, const QString &title, const QString &suggestedName,
                      const PathReceiver &chosen)
{
    QFileDialog *dialog = makeFileDialog(parent, title, chosen);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(QFileInfo(suggestedName).suffix());
    dialog->selectFile(suggestedName);
    showDressed(dialog);
}

} // namespace redial::ui
