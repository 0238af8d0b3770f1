//! A campaign between its dungeons: the region's map, the town and the road.

mod healers;
mod market;
mod region;
mod road;

pub use healers::PatientView;
pub use region::{CampaignView, SiteKind, SiteView};

mod descent;
mod people;
pub use descent::DescentView;
pub use people::{JobView, PersonView};
