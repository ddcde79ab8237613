//! Recipes: choosing among their ingredients, and making them.

use crate::{
    document::quoted,
    id::Id,
    world::{
        Event, World,
        format::{Ingredient, Recipe, Wares},
    },
};

impl Recipe {
    pub fn id(&self) -> &Id {
        self.id.as_ref().unwrap_or(&self.makes)
    }

    /// A ware for each ingredient that `held` can pay for together, with the `preferred` ones where it can be.
    pub fn choose(&self, held: &Wares, preferred: &[Id]) -> Option<Vec<Id>> {
        let mut chosen = Vec::new();
        pay(&self.needs, &mut held.clone(), preferred, &mut chosen).then_some(chosen)
    }

    /// Why `held` cannot pay for it.
    fn shortfall(&self, held: &Wares) -> String {
        let is_short = |need: &&Ingredient| need.alternatives().all(|ware| count_of(ware, held) < need.count);
        let cause =
            self.needs.iter().find(is_short).map_or("two of them need the same ware".to_owned(), |need| {
                let amounts = need.alternatives().map(|ware| format!("{} of {}", need.count, quoted(ware)));
                format!("it needs {}", amounts.collect::<Vec<_>>().join(", or "))
            });
        format!("the player lacks ingredients for {}: {cause}", quoted(self.id()))
    }

    /// Why a ware that was asked for has no part in making it.
    fn why_unused(&self, ware: &Id, held: &Wares) -> String {
        let needs = self.needs.iter().filter(|need| need.alternatives().any(|known| known == ware));
        let (id, name, has) = (quoted(self.id()), quoted(ware), count_of(ware, held));
        match needs.map(|need| need.count).min() {
            None => format!("{name} is not an ingredient of {id}"),
            Some(count) if has < count => format!("the player has {has} of {name}, and {id} needs {count}"),
            Some(_) => format!("{id} cannot use {name} together with its other ingredients"),
        }
    }
}

impl Ingredient {
    pub fn alternatives(&self) -> impl Iterator<Item = &Id> + Clone {
        std::iter::once(&self.ware).chain(&self.or)
    }
}

fn count_of(ware: &Id, held: &Wares) -> u64 {
    held.get(ware).copied().unwrap_or(0)
}

/// Goes back on a choice that leaves a later ingredient short.
fn pay(needs: &[Ingredient], left: &mut Wares, preferred: &[Id], chosen: &mut Vec<Id>) -> bool {
    let Some((need, later)) = needs.split_first() else { return true };
    let is_preferred = |ware: &&Id| preferred.contains(ware);
    let others = need.alternatives().filter(|ware| !is_preferred(ware));
    for ware in need.alternatives().filter(is_preferred).chain(others) {
        let Some(held) = left.get(ware).copied().filter(|&held| held >= need.count) else { continue };
        left.insert(ware.clone(), held - need.count);
        chosen.push(ware.clone());
        if pay(later, left, preferred, chosen) {
            return true;
        }
        chosen.pop();
        left.insert(ware.clone(), held);
    }
    false
}

impl World {
    pub(in crate::world) fn craft(
        &mut self,
        id: &Id,
        using: &[Id],
        events: &mut Vec<Event>,
    ) -> Result<(), String> {
        self.player_body().filter(|player| player.is_alive()).ok_or("there is no living player")?;
        let rules = self.stage.rules.clone();
        let recipe = rules.adventure.recipes.iter().find(|recipe| recipe.id() == id);
        let recipe = recipe.ok_or_else(|| format!("there is no recipe {}", quoted(id)))?;
        if !self.allows(recipe.r#if.as_ref()) {
            let reason = recipe.hint.as_deref().unwrap_or("its recipe is not known");
            return Err(format!("{} cannot be made yet: {reason}", quoted(id)));
        }
        let held = &self.stage.progress.wares;
        let chosen = recipe.choose(held, using).ok_or_else(|| recipe.shortfall(held))?;
        if let Some(unused) = using.iter().find(|ware| !chosen.contains(ware)) {
            return Err(recipe.why_unused(unused, held));
        }
        for (need, ware) in recipe.needs.iter().zip(&chosen).filter(|(need, _)| !need.kept) {
            self.stage.progress.spend(ware, need.count);
        }
        self.reward(&[(recipe.makes.clone(), recipe.count)].into(), &recipe.set, &recipe.press, events);
        Ok(())
    }
}
