//! Sight by rendering.
//!
//! Each watcher gets a picture of bearing by slope. The scenery is drawn into it a column at a time, from near to
//! far, out of the same flat-topped tiles that hide men from the CPU's sight lines. His opponents are drawn over
//! that wherever they are nearer, each with his index as his colour. A last step reduces all the pictures to a
//! table with an entry for each opponent. Only the table is read back, and unprojected into places.

mod retina;

use std::sync::{Arc, Mutex, PoisonError};

use ares_model::{Bearing, Ground, Rules, Terrain, Tile};
use bytemuck::Pod;
use glam::Vec2;
use wgpu::BufferUsages;

use crate::{GpuError, gpu, graphics};
use retina::{COLUMNS, Opponent, ROWS, Retina};

/// Pictures in one pass.
const BATCH: usize = 96;
const PICTURE_BYTES: u64 = (COLUMNS * ROWS) as u64 * 4;

/// Somebody who looks round.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Watcher {
    pub tile: Tile,
    pub facing: Bearing,
    /// In degrees.
    pub fov: f32,
    /// The opponents within his range and field of view, nearest first. The first 65,535 count.
    pub opponents: Vec<Tile>,
}

impl Watcher {
    pub fn new(tile: Tile, facing: Bearing, fov: f32, opponents: Vec<Tile>) -> Watcher {
        Watcher { tile, facing, fov, opponents }
    }
}

/// An opponent who shows in a watcher's picture.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glimpse {
    /// His place in [`Watcher::opponents`].
    pub opponent: usize,
    /// Where the picture says that he is.
    pub position: Vec2,
}

/// Answers who sees whom on one map.
pub struct GpuVision {
    ground: Arc<Ground>,
    rules: Rules,
    device: wgpu::Device,
    queue: wgpu::Queue,
    layout: wgpu::BindGroupLayout,
    /// Each with its workgroups across a picture.
    steps: [(wgpu::ComputePipeline, u32); 3],
    map: wgpu::Buffer,
    tops: wgpu::Buffer,
    pictures: wgpu::Buffer,
}

impl GpuVision {
    pub fn new(ground: Arc<Ground>, rules: &Rules) -> Result<GpuVision, GpuError> {
        in_turn(|| GpuVision::on_the_device(ground, rules))
    }

    fn on_the_device(ground: Arc<Ground>, rules: &Rules) -> Result<GpuVision, GpuError> {
        let (device, queue) =
            graphics::shared_device().map_err(|faults| GpuError::NoAdapter(faults.into()))?;
        let source =
            format!("const COLUMNS = {COLUMNS}u;\nconst ROWS = {ROWS}u;\n{}", include_str!("retina.wgsl"));
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some("vision"), source });
        let storage = |read_only| wgpu::BufferBindingType::Storage { read_only };
        let types =
            [wgpu::BufferBindingType::Uniform, storage(true), storage(true), storage(false), storage(false)];
        let layout = gpu::layout(&device, wgpu::ShaderStages::COMPUTE, &types.map(gpu::buffer_binding));
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let steps = [("draw_scenery", COLUMNS / 64), ("draw_opponents", 1), ("reduce", COLUMNS / 64)];
        let steps = steps.map(|(name, workgroups)| {
            let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: Some(name),
                layout: Some(&pipeline_layout),
                module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                cache: None,
            });
            (pipeline, workgroups)
        });
        let map = [ground.width() as u32, ground.height() as u32, rules.forest_depth.to_bits(), 0];
        Ok(GpuVision {
            map: gpu::buffer(&device, &map, BufferUsages::UNIFORM),
            tops: gpu::buffer(&device, &tops(&ground, rules), BufferUsages::STORAGE),
            pictures: gpu::blank_buffer(
                &device,
                BATCH as u64 * PICTURE_BYTES,
                BufferUsages::STORAGE | BufferUsages::COPY_SRC,
            ),
            rules: *rules,
            ground,
            device,
            queue,
            layout,
            steps,
        })
    }

    /// For each watcher, those whom he sees, nearest first.
    pub fn look(&self, watchers: &[Watcher]) -> Result<Vec<Vec<Glimpse>>, GpuError> {
        const LEAST_SLOPE: f32 = 0.005;
        let mut seen = Vec::with_capacity(watchers.len());
        for batch in watchers.chunks(BATCH) {
            let (retinas, table): (_, Vec<Opponent>) = in_turn(|| {
                let (retinas, table) = self.render(batch, (0.0, LEAST_SLOPE));
                Ok((retinas, self.read(&table, table.size())?))
            })?;
            seen.extend(retinas.iter().map(|retina| {
                let entries =
                    table[retina.first_opponent as usize..][..retina.opponents as usize].iter().enumerate();
                let found = entries.filter(|(_, entry)| entry.found != 0);
                found
                    .map(|(opponent, entry)| Glimpse { opponent, position: retina.unproject(entry.found) })
                    .collect()
            }));
        }
        Ok(seen)
    }

    /// A watcher's picture, opened up to show his surroundings as far as `range` tiles.
    pub fn picture(&self, watcher: &Watcher, range: f32) -> Result<egui::ColorImage, GpuError> {
        const SLOPE: f32 = 0.55;
        in_turn(|| {
            self.render(std::slice::from_ref(watcher), (range, SLOPE));
            Ok(retina::develop(&self.read(&self.pictures, PICTURE_BYTES)?))
        })
    }

    /// Draws and reduces a batch of pictures. Gives how each was aimed, and the table.
    fn render(&self, batch: &[Watcher], least: (f32, f32)) -> (Vec<Retina>, wgpu::Buffer) {
        // A buffer cannot be empty.
        let mut table = vec![bytemuck::Zeroable::zeroed()];
        let retinas: Vec<Retina> =
            batch.iter().map(|it| Retina::aim(it, &self.ground, &self.rules, least, &mut table)).collect();
        let watchers = gpu::buffer(&self.device, &retinas, BufferUsages::STORAGE);
        let table = gpu::buffer(&self.device, &table, BufferUsages::STORAGE | BufferUsages::COPY_SRC);
        let buffers = [&self.map, &self.tops, &watchers, &table, &self.pictures];
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_bind_group(
            0,
            &gpu::bind(&self.device, &self.layout, &buffers.map(wgpu::Buffer::as_entire_binding)),
            &[],
        );
        for (pipeline, workgroups) in &self.steps {
            pass.set_pipeline(pipeline);
            pass.dispatch_workgroups(*workgroups, batch.len() as u32, 1);
        }
        drop(pass);
        self.queue.submit([encoder.finish()]);
        (retinas, table)
    }

    fn read<T: Pod>(&self, buffer: &wgpu::Buffer, bytes: u64) -> Result<Vec<T>, GpuError> {
        gpu::read_back(&self.device, &self.queue, bytes, |encoder, into| {
            encoder.copy_buffer_to_buffer(buffer, 0, into, 0, bytes)
        })
    }
}

/// Battles on many threads share one device, and take turns at it.
fn in_turn<T>(work: impl FnOnce() -> Result<T, GpuError>) -> Result<T, GpuError> {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    graphics::guard(work)?
}

/// For each tile, the height in metres of what is solid, and of the forest.
fn tops(ground: &Ground, rules: &Rules) -> Vec<[f32; 2]> {
    const ENDLESS: f32 = 1e9;
    let top = |tile: Tile| match (ground.terrain(tile), ground.elevation(tile)) {
        (Terrain::Rock, _) => [ENDLESS; 2],
        (Terrain::Forest, metres) => [metres, metres + rules.forest_height],
        (_, metres) => [metres; 2],
    };
    let mut tops: Vec<[f32; 2]> = ground.tiles().map(top).collect();
    for obstacle in ground.obstacles().iter().filter(|obstacle| obstacle.kind.traits().stops_sight) {
        for tile in obstacle.footprint() {
            let solid = &mut tops[ground.index(tile)][0];
            *solid = solid.max(ground.elevation(tile) + obstacle.kind.traits().height);
        }
    }
    tops
}
