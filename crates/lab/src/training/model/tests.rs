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
    let tiles = shape.width / TILE;
    for tile in &mut model.rows[2 * PLANE * tiles..shape.planes * PLANE * tiles] {
        tile.0[rng.usize(..TILE)] = 0.1;
    }
    let heads = model.heads.iter_mut().flatten().flat_map(|row| &mut row.0);
    heads.for_each(|weight| *weight *= 2.0 + rng.f32());
    let policies = model.policies.iter_mut().flat_map(|policy| &mut policy.tiles);
    policies.flat_map(|tile| &mut tile.0).for_each(|weight| *weight = 0.4 * rng.f32() - 0.2);
    Model::from_integers(shape, &mut model.integers())
}

fn evaluator<P: LabGame>(model: &Model) -> P::Evaluator {
    let file = P::SHAPE.write((0..P::SHAPE.networks).flat_map(|_| model.integers()));
    Networks::read(&file, P::SHAPE).unwrap().into()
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
        let output = model.forward(&position.inputs(), &mut Trace::new(P::SHAPE));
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
    let (mut trace, mut logits) = (Trace::new(Ugolki::SHAPE), Vec::new());
    for position in (0..100).map(|_| Ugolki::training_start(&mut rng).mirrored()) {
        let inputs = position.inputs();
        model.forward(&inputs, &mut trace);
        let policy = &model.policies[Ugolki::SHAPE.policy_of(inputs.head)];
        policy.logits(trace.products(), &choices(&position), &mut logits);
        let hints = engine.hints(&position);
        for (&mv, logit) in position.legal_moves().iter().zip(&logits) {
            let found = f32::from(hints(mv).gain()) / f32::from(CHANCE_ONE);
            assert!((found - logit).abs() < 0.04, "{mv} in {position}");
        }
    }
    assert!(logits.iter().any(|logit| logit.abs() > 0.3));
}

#[test]
fn the_gradient_matches_finite_differences() {
    const SHAPE: Shape = Shape { width: 128, ..Ugolki::SHAPE };
    let mut rng = Rng::with_seed(2);
    let mut model = lively_model(SHAPE, &mut rng);
    let (inputs, moves) = (Ugolki::START.inputs(), choices(&Ugolki::START));
    let slopes: Vec<f32> = moves.iter().map(|_| rng.f32() - 0.5).collect();
    let (mut trace, mut logits) = (Trace::new(SHAPE), Vec::new());
    let mut loss = |model: &Model, trace: &mut Trace| {
        let output = model.forward(&inputs, trace);
        model.policies[0].logits(trace.products(), &moves, &mut logits);
        output + logits.iter().zip(&slopes).map(|(logit, slope)| logit * slope).sum::<f32>()
    };
    let before = loss(&model, &mut trace);
    let (mut gradient, mut by_product) = (Model::zeroed(SHAPE), [Tile::ZERO; _]);
    let (policy, its_gradient) = (&model.policies[0], &mut gradient.policies[0]);
    policy.backward(trace.products(), (&moves, &slopes), its_gradient, &mut by_product);
    let head = (inputs.head, &*model.columns(inputs.head));
    model.backward(head, &trace, (1.0, &by_product), &mut gradient);

    let mut nonzero = 0;
    for (part, (slopes, _)) in gradient.parts().enumerate() {
        let index = part % slopes.len();
        model.parts().nth(part).unwrap().0[index] += 1e-4;
        let slope = (loss(&model, &mut trace) - before) / 1e-4;
        model.parts().nth(part).unwrap().0[index] -= 1e-4;
        assert!((slope - slopes[index]).abs() < 0.05, "weight {index} of part {part}");
        nonzero += usize::from(slope.abs() > 0.06);
    }
    assert!(nonzero > 30, "{nonzero}");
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
