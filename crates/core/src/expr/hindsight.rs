//! What made an expression come out as it did.

use super::{
    Expr, Scope, Value,
    function::{ENTITY, PLACE},
};
use crate::id::Id;

impl Expr {
    /// The parts that its value rests on: of `a and b`, only `b` if that is what is false.
    pub fn visit_deciding_parts(&self, scope: &impl Scope, visit: &mut impl FnMut(&Expr)) {
        match self {
            Self::And(_) | Self::Or(_) | Self::Not(_) => {
                for operand in self.deciding_operands(scope) {
                    operand.visit_deciding_parts(scope, visit);
                }
            }
            _ => visit(self),
        }
    }

    /// The distance, in `distance(a, b) < 3`.
    pub fn measured(&self, scope: &impl Scope) -> Option<Value> {
        let Self::Compare(_, sides) = self else { return None };
        let ([computed, Self::Constant(_)] | [Self::Constant(_), computed]) = &**sides else { return None };
        let is_plain = matches!(computed, Self::Read(_) | Self::Constant(_));
        (!is_plain).then(|| computed.value(scope)).filter(|value| *value != Value::Null)
    }

    /// Adds each function that gave null because an entity's place is unknown, with that entity.
    pub fn find_unplaced(&self, scope: &impl Scope, found: &mut Vec<(&'static str, Id)>) {
        if let Self::Call(function, arguments) = self {
            for (argument, _) in arguments
                .iter()
                .zip(function.takes)
                .filter(|(_, takes)| [PLACE, ENTITY].contains(takes) && self.value(scope) == Value::Null)
            {
                if let Value::Entity(id) = argument.value(scope)
                    && scope.locate(&id).is_none()
                    && found.iter().all(|(_, known)| *known != id)
                {
                    found.push((function.name, id));
                }
            }
        }
        for operand in self.deciding_operands(scope) {
            operand.find_unplaced(scope, found);
        }
    }

    fn deciding_operands(&self, scope: &impl Scope) -> Vec<&Expr> {
        let operands = self.operands();
        match (self, operands) {
            (Self::And(_) | Self::Or(_), _) => {
                let decider = operands.iter().find(|side| side.holds(scope) == matches!(self, Self::Or(_)));
                decider.map_or_else(|| operands.iter().collect(), |side| vec![side])
            }
            (Self::Call(function, _), [condition, then, otherwise]) if function.name == "if" => {
                vec![condition, if condition.holds(scope) { then } else { otherwise }]
            }
            (Self::Call(function, _), _) if function.name == "first" => {
                let nulls = operands.iter().take_while(|operand| operand.value(scope) == Value::Null).count();
                operands.iter().take(nulls + 1).collect()
            }
            _ => operands.iter().collect(),
        }
    }
}
