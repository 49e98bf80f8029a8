//! Tries the adapters in turn, the best first, until one works.

use std::sync::OnceLock;

use eframe::egui_wgpu::{Renderer, preferred_framebuffer_format};
use wgpu::{Adapter, DeviceType};

use super::{flags, guard, needs};

/// The first of which `attempt` makes something, or what was wrong with each.
fn first_that_works<T>(
    adapters: &[Adapter],
    attempt: impl Fn(&Adapter) -> Result<T, String>,
) -> Result<T, String> {
    let saves_power = wgpu::PowerPreference::from_env() == Some(wgpu::PowerPreference::LowPower);
    let mut adapters = adapters.to_vec();
    adapters.sort_by_key(|adapter| match adapter.get_info().device_type {
        DeviceType::DiscreteGpu => usize::from(saves_power),
        DeviceType::IntegratedGpu => usize::from(!saves_power),
        DeviceType::Cpu => 3,
        _ => 2,
    });
    let mut faults = Vec::new();
    for adapter in &adapters {
        match guard(|| attempt(adapter)).unwrap_or_else(|trouble| Err(trouble.to_string())) {
            Ok(made) => return Ok(made),
            Err(fault) => {
                faults.push(format!("{} ({}): {fault}", adapter.get_info().name, adapter.get_info().backend))
            }
        }
    }
    Err(if faults.is_empty() { "no driver offers one".to_owned() } else { faults.join("\n  ") })
}

fn open(adapter: &Adapter, needs: &wgpu::DeviceDescriptor) -> Result<(wgpu::Device, wgpu::Queue), String> {
    pollster::block_on(adapter.request_device(needs)).map_err(|error| error.to_string())
}

/// One that can show a window, give a device, and compile egui's shaders.
pub(super) fn choose(
    adapters: &[Adapter],
    surface: Option<&wgpu::Surface>,
    side: u32,
) -> Result<Adapter, String> {
    first_that_works(adapters, |adapter| {
        let most = adapter.limits().max_texture_dimension_2d;
        if most < side {
            return Err(format!("it draws at most {most} pixels a side, and {side} are wanted"));
        }
        let formats =
            surface.map_or(vec![wgpu::TextureFormat::Rgba8Unorm], |it| it.get_capabilities(adapter).formats);
        let format = preferred_framebuffer_format(&formats).map_err(|_| "it cannot draw in this window")?;
        Renderer::new(&open(adapter, &needs(adapter))?.0, format, Default::default());
        Ok(adapter.clone())
    })
}

/// One device for all the battles of a process that see by the GPU, since some drivers crash when several are made at once.
pub(crate) fn shared_device() -> Result<(wgpu::Device, wgpu::Queue), String> {
    static DEVICE: OnceLock<Result<(wgpu::Device, wgpu::Queue), String>> = OnceLock::new();
    let device = DEVICE.get_or_init(|| {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor { flags: flags(), ..descriptor });
        first_that_works(&pollster::block_on(instance.enumerate_adapters(wgpu::Backends::all())), |adapter| {
            if !adapter.get_downlevel_capabilities().flags.contains(wgpu::DownlevelFlags::COMPUTE_SHADERS) {
                return Err("it has no compute shaders".to_owned());
            }
            let required_limits = wgpu::Limits::downlevel_defaults().or_worse_values_from(&adapter.limits());
            open(adapter, &wgpu::DeviceDescriptor { required_limits, ..Default::default() })
        })
    });
    device.clone()
}
