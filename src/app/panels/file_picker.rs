//! The dialog for choosing a file on the disk.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Align2, Context, Key, LayerId, Modifiers, Order, Vec2};
use egui_file_dialog::{DialogState, FileDialog, FileDialogConfig, FileDialogLabels, Filter, KeyBinding};
use egui_phosphor::fill as icon;

use crate::app::state::files;
use crate::app::ui::landmarks;
use crate::content::picture;
use crate::import;

static ADDITIONS: std::sync::LazyLock<Vec<&str>> =
    std::sync::LazyLock::new(|| ["ron"].into_iter().chain(import::ENDINGS).collect());

/// The kind of file that a [`FilePicker`] asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FileKind {
    Picture,
    Level,
    Import,
    /// A file of the game's own or another tool's, for a DM's game.
    Addition,
}

impl FileKind {
    /// Returns the dialog's title, and the extensions of the files that it lists.
    fn title_and_extensions(self) -> (&'static str, &'static [&'static str]) {
        match self {
            FileKind::Picture => ("Choose a picture", &picture::ENDINGS),
            FileKind::Level => ("Open a level", &["ron"]),
            FileKind::Addition => ("Add a map, monsters or a hero", &ADDITIONS),
            FileKind::Import => ("Import a map, monsters or a character", &import::ENDINGS),
        }
    }

    /// Returns the folder most likely to hold this kind of file.
    fn usual_folder(self) -> Option<PathBuf> {
        let (user, levels) = (directories::UserDirs::new()?, files::home().join("levels"));
        let folder = match self {
            FileKind::Picture => user.picture_dir(),
            FileKind::Level => Some(levels.as_path()).filter(|it| it.is_dir()),
            FileKind::Import | FileKind::Addition => user.download_dir(),
        };
        Some(folder.unwrap_or(user.home_dir()).into())
    }
}

/// Returns the `egui_file_dialog` settings, with icons from the game's own font in place of emoji.
fn config() -> FileDialogConfig {
    let mut config = FileDialogConfig {
        labels: FileDialogLabels {
            home_dir: format!("{} Home", icon::HOUSE),
            desktop_dir: format!("{} Desktop", icon::DESKTOP),
            documents_dir: format!("{} Documents", icon::FILES),
            downloads_dir: format!("{} Downloads", icon::DOWNLOAD_SIMPLE),
            audio_dir: format!("{} Audio", icon::MUSIC_NOTE),
            pictures_dir: format!("{} Pictures", icon::IMAGE),
            videos_dir: format!("{} Videos", icon::FILM_STRIP),
            open_button: "Open".into(),
            cancel_button: "Cancel".into(),
            ..Default::default()
        },
        err_icon: icon::WARNING.into(),
        default_file_icon: icon::FILE.into(),
        default_folder_icon: icon::FOLDER.into(),
        device_icon: icon::HARD_DRIVE.into(),
        removable_device_icon: icon::USB.into(),
        parent_directory_icon: icon::ARROW_UP.into(),
        back_icon: icon::ARROW_LEFT.into(),
        forward_icon: icon::ARROW_RIGHT.into(),
        search_icon: icon::MAGNIFYING_GLASS.into(),
        path_edit_icon: icon::PENCIL_SIMPLE.into(),
        show_new_folder_button: false,
        show_menu_button: false,
        show_pinned_folders: false,
        anchor: Some((Align2::CENTER_CENTER, Vec2::ZERO)),
        default_size: Vec2::new(820.0, 460.0),
        ..Default::default()
    };
    config.keybindings.edit_path.push(KeyBinding::keyboard_shortcut(Modifiers::COMMAND, Key::L));
    config.keybindings.new_folder.clear();
    config
}

/// A dialog that asks for a file. It opens in the folder of the last file that was picked with it.
#[derive(Default)]
pub struct FilePicker {
    dialog: Option<FileDialog>,
    last_folder: Option<PathBuf>,
}

impl FilePicker {
    pub fn open(&mut self, kind: FileKind) {
        let (title, extensions) = kind.title_and_extensions();
        let filter = format!(".{}", extensions.join(", ."));
        let mut dialog = FileDialog::with_config(config())
            .title(title)
            .initial_directory(self.last_folder.clone().or_else(|| kind.usual_folder()).unwrap_or_default())
            .add_file_filter(&filter, Filter::new(|path: &Path| import::ends_in(path, extensions)))
            .default_file_filter(&filter);
        dialog.pick_file();
        self.dialog = Some(dialog);
    }

    pub fn is_open(&self) -> bool {
        self.dialog.is_some()
    }

    /// Shows the dialog if it is open, and returns the file once one is picked.
    pub fn show(&mut self, ctx: &Context) -> Option<PathBuf> {
        let dialog = self.dialog.as_mut()?;
        dialog.update(ctx);
        // The library only dims what is behind the dialog, so a modal layer is needed to block the keys
        // there.
        ctx.memory_mut(|memory| memory.set_modal_layer(LayerId::new(Order::Middle, dialog.get_window_id())));
        landmarks::note(ctx, "File dialog", ctx.content_rect().center());
        let picked = self.dialog.take_if(|it| *it.state() != DialogState::Open)?.take_picked()?;
        self.last_folder = picked.parent().map(PathBuf::from);
        Some(picked)
    }
}
