//! Getting a graphics device on anybody's machine, and hearing when it fails.

#[cfg(not(target_family = "wasm"))]
mod adapters;
mod trouble;

use std::sync::Arc;

#[cfg(not(target_family = "wasm"))]
pub(crate) use adapters::shared_device;
use eframe::egui_wgpu::{WgpuConfiguration, WgpuSetup, WgpuSetupCreateNew};
pub use trouble::{Trouble, give_up, guard, last_resort, loss, watch};

/// For eframe, or for pictures with no display. It takes the best adapter that works, for a picture of so many pixels a side.
pub fn configuration(side: u32) -> WgpuConfiguration {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.instance_descriptor.flags = flags();
    setup.device_descriptor = Arc::new(needs);
    #[cfg(not(target_family = "wasm"))]
    {
        setup.native_adapter_selector =
            Some(Arc::new(move |all, surface| adapters::choose(all, surface, side)));
    }
    #[cfg(target_family = "wasm")]
    let _ = side;
    WgpuConfiguration { wgpu_setup: WgpuSetup::CreateNew(setup), ..Default::default() }
}

/// A battle would have to wait for each picture, and a browser lets nothing wait.
#[cfg(target_family = "wasm")]
pub(crate) fn shared_device() -> Result<(wgpu::Device, wgpu::Queue), String> {
    Err("a browser has none that a battle can see by".to_owned())
}

/// ARES makes no indirect calls, and the shader that would check them needs more than OpenGL 3.3 has.
fn flags() -> wgpu::InstanceFlags {
    wgpu::InstanceFlags::from_build_config().with_env() - wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL
}

/// The views need no more than WebGL 2 has, and take textures and buffers as large as the adapter gives.
fn needs(adapter: &wgpu::Adapter) -> wgpu::DeviceDescriptor<'static> {
    let offered = adapter.limits();
    let least = wgpu::Limits::downlevel_webgl2_defaults()
        .using_resolution(offered.clone())
        .using_alignment(offered.clone());
    let required_limits =
        wgpu::Limits { max_buffer_size: offered.max_buffer_size, ..least }.or_worse_values_from(&offered);
    wgpu::DeviceDescriptor { required_limits, ..Default::default() }
}
