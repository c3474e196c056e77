use board_core::{Checkers, Position, Ugolki};
use search::{
    Evaluator, UgolkiEvaluator,
    training::{CHANCE_ONE, Networks, Trainable},
};

use super::*;
use crate::{
    lab_game::LabGame,
    training::policy::{self, Choice},
};

fn lively_model(shape: Shape, rng: &mut Rng) -> Model {
    let mut model = Model::random(shape, rng);
    for factor in &mut model.factors {
        for mut row in factor.slice_mut(s![2 * PLANE..shape.planes * PLANE, ..]).rows_mut() {
            row[rng.usize(..shape.products())] = 0.1;
        }
    }
    for Head { hidden, output } in &mut model.heads {
        hidden.iter_mut().chain(output).for_each(|weight| *weight *= 2.0 + rng.f32());
    }
    let policies = model.policies.iter_mut().flat_map(Policy::matrices).flatten();
    policies.for_each(|weight| *weight = 0.4 * rng.f32() - 0.2);
    Model::from_integers(shape, &mut model.into_integers().into_iter())
}

fn evaluator<P: LabGame>(model: &Model) -> P::Evaluator {
    let file = P::SHAPE.write((0..P::SHAPE.networks).flat_map(|_| model.clone().into_integers()));
    Networks::read(&file, P::SHAPE).unwrap().into()
}

fn trace_of(model: &Model, position: &impl Trainable) -> Trace {
    model.forward(position.inputs().head, iter::once(position.inputs()))
}

fn choices(position: &Ugolki) -> Vec<Choice> {
    position.legal_moves().iter().map(|&mv| position.choice(mv).map(|it| it as u8)).collect()
}

fn compare_values<P: LabGame>() {
    let mut rng = Rng::with_seed(1);
    let model = lively_model(P::SHAPE, &mut rng);
    let mut engine = evaluator::<P>(&model);
    let mut largest: f32 = 0.0;
    for position in (0..200).map(|_| P::training_start(&mut rng)) {
        let output = trace_of(&model, &position).outputs[0];
        let found = engine.evaluate(&position) - position.known_score();
        assert!((found as f32 / P::SCORE_PER_LOGIT as f32 - output).abs() < 0.06, "{position}");
        largest = largest.max(output.abs());
    }
    assert!(largest > 0.6);
}

#[test]
fn the_engine_computes_the_values_that_the_trainer_does() {
    compare_values::<Checkers>();
    compare_values::<Ugolki>();
}

#[test]
fn the_engine_computes_the_policy_that_the_trainer_does() {
    let mut rng = Rng::with_seed(3);
    let model = lively_model(Ugolki::SHAPE, &mut rng);
    let mut engine: UgolkiEvaluator = evaluator::<Ugolki>(&model);
    let (mut logits, mut gradient) = (Vec::new(), Policy::zeroed(Ugolki::SHAPE));
    for position in (0..30).map(|_| Ugolki::training_start(&mut rng).mirrored()) {
        let (trace, moves) = (trace_of(&model, &position), choices(&position));
        let policy = &model.policies[Ugolki::SHAPE.policy_of(trace.head)];
        policy.learn(
            trace.products(),
            iter::once(&*moves),
            |it| logits = it.to_vec(),
            &mut gradient,
        );
        let hints = engine.hints(&position);
        for (&mv, logit) in position.legal_moves().iter().zip(&logits) {
            let found = f32::from(hints(mv).gain()) / f32::from(CHANCE_ONE);
            assert!((found - logit).abs() < 0.04, "{mv} in {position}");
        }
    }
    assert!(logits.iter().any(|logit| logit.abs() > 0.3));
}

#[test]
fn the_gradient_of_several_positions_matches_finite_differences() {
    const SHAPE: Shape = Shape { width: 128, heads: 1, policies: 1, ..Ugolki::SHAPE };
    let mut rng = Rng::with_seed(2);
    let model = lively_model(SHAPE, &mut rng);
    let positions = [(); 3].map(|()| Ugolki::training_start(&mut rng));
    let (moves, slopes) = (positions.each_ref().map(choices), ndarray::arr1(&[1.0, -0.5, 0.7]));
    let loss = |model: &Model, gradient: &mut Model| {
        let trace = model.forward(0, positions.iter().map(Trainable::inputs));
        let mut loss = trace.outputs.dot(&slopes);
        let into_slopes = |logits: &mut [f32]| {
            for (index, logit) in logits.iter_mut().enumerate() {
                let slope = (index % 3) as f32 / 4.0 - 0.2;
                loss += slope * std::mem::replace(logit, slope);
            }
        };
        let (moves, by_policy) = (moves.iter().map(Vec::as_slice), &mut gradient.policies[0]);
        let by_product = model.policies[0].learn(trace.products(), moves, into_slopes, by_policy);
        model.backward(&trace, &slopes, by_product, gradient);
        loss
    };
    let mut gradient = Model::zeroed(SHAPE);
    let before = loss(&model, &mut gradient);

    for (number, (slopes, _)) in gradient.matrices().enumerate() {
        let steep = slopes.indexed_iter().filter(|(_, slope)| slope.abs() > 0.06);
        let steep = rng.choose_multiple(steep, 6);
        assert_eq!(steep.len(), 6);
        for (index, slope) in steep.into_iter().chain(slopes.indexed_iter().take(2)) {
            let mut nudged = model.clone();
            nudged.matrices().nth(number).unwrap().0[index] += 1e-4;
            let found = (loss(&nudged, &mut Model::zeroed(SHAPE)) - before) / 1e-4;
            assert!((found - slope).abs() < 0.04, "weight {index:?} of matrix {number}");
        }
    }
}

#[test]
fn the_policys_slopes_raise_the_best_move_and_draw_the_chances_to_a_sum_of_one() {
    let slopes = |logit: f32| {
        let mut logits = [logit; 4];
        assert!((policy::into_slopes(&mut logits, 1.0) - 4f32.ln()).abs() < 1e-5);
        logits
    };
    let (balanced, too_high) = (slopes(0.25f32.ln()), slopes(0.0));
    assert!(balanced[0] < -0.7 && balanced[1] > 0.2 && balanced.iter().sum::<f32>().abs() < 1e-5);
    assert!(too_high.iter().sum::<f32>() > 0.1);
}
