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
}

impl Ingredient {
    pub fn alternatives(&self) -> impl Iterator<Item = &Id> + Clone {
        std::iter::once(&self.ware).chain(&self.or)
    }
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
        let chosen = recipe.choose(&self.stage.progress.wares, using);
        let chosen = chosen.ok_or_else(|| format!("the player lacks ingredients for {}", quoted(id)))?;
        if let Some(unused) = using.iter().find(|ware| !chosen.contains(ware)) {
            return Err(format!("{} cannot be made using {}", quoted(id), quoted(unused)));
        }
        for (need, ware) in recipe.needs.iter().zip(&chosen).filter(|(need, _)| !need.kept) {
            self.stage.progress.spend(ware, need.count);
        }
        self.reward(&[(recipe.makes.clone(), recipe.count)].into(), &recipe.set, events);
        Ok(())
    }
}
